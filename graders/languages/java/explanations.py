"""Recognises the errors that beginners meet most in Java, for a plain explanation of each."""

import re

from graders.languages.failure import Failure
from graders.languages.language import Files
from graders.results import Phrase, say

# (catalogue key, pattern on "Kind: message"); the first match wins.
_KNOWN = (
    ("not-a-number", r"(NumberFormat|InputMismatch)Exception"),
    ("closed-input", r"NoSuchElementException: System.in is closed|IOException: Stream closed"),
    ("no-more-input", r"NoSuchElementException: No line found"),
    ("index", r"\w*IndexOutOfBoundsException"),
    ("recursion", r"StackOverflowError"),
    ("zero", r"ArithmeticException: / by zero"),
    ("null", r"NullPointerException"),
    ("window", r".*(HeadlessException|AWTError|libawt)"),
    ("no-file", r"NoSuchFileException|FileNotFoundException: .*No such file"),
    ("static-state", r"shared-state"),
    ("symbol", r"compile: cannot find symbol\s+symbol:\s+\w+ (?P<name>\w+)"),
    ("no-return", r"compile: missing return statement"),
    ("brace", r"compile: (reached end of file|class, interface, enum,? or record expected)"),
)


def explain(failure: Failure, code: str, files: Files) -> list[Phrase]:
    for key, pattern in _KNOWN:
        if found := re.match(pattern, f"{failure.kind}: {failure.message[:500]}"):
            return [say(f"explain.{key}", **found.groupdict())]
    return []
