"""Recognises the errors that beginners meet most, for a plain explanation of each."""

import re

from graders.results import Phrase, say
from graders.running.events import Failure
from graders.text import nearest

_PYTHON_2_NAMES = ("raw_input", "xrange", "unicode", "long")
_NUMBER = "'(?:int|float)'"
# (catalogue key, pattern on "Kind: message"); the first match wins.
_KNOWN = (
    ("python2", r"SyntaxError: (Missing parentheses in call to|multiple exception types must)"),
    ("encoding", r"SyntaxError: .*(unicode error\) 'utf-8'|Non-UTF-8|encoding|codec|null bytes)"),
    ("encoding", r"ValueError: source code string cannot contain null"),
    ("tabs", r"TabError"),
    ("empty-block", r"IndentationError: expected an indented block"),
    ("indentation", r"IndentationError"),
    ("colon", r"SyntaxError: expected ':'"),
    ("equals", r"SyntaxError: .*Maybe you meant '=='"),
    ("bracket", r"SyntaxError: .*(was never closed|unmatched|does not match opening)"),
    ("quote", r"SyntaxError: unterminated"),
    ("character", r"SyntaxError: invalid (non-printable )?character"),
    ("local", r"UnboundLocalError: .*variable '(?P<name>\w+)'"),
    ("self-missing", r"NameError: name 'self'"),
    ("self-missing", r"TypeError: \w+\.\w+\(\) takes \d+ positional arguments? but \d+ w"),
    ("no-constructor", r"TypeError: (?P<name>\w+)\(\) takes no arguments"),
    ("arguments", r"TypeError: (?P<name>[\w.]+)\(\) (takes|missing) .*positional"),
    ("text-plus-number", r'TypeError: can only concatenate str \(not "(int|float)"\)'),
    ("text-plus-number", rf"TypeError: unsupported operand type\(s\) for \+: {_NUMBER} and 'str'"),
    ("forgotten-int", rf"TypeError: .*('str' and {_NUMBER}|{_NUMBER} and 'str'|'str' and 'str')"),
    ("forgotten-int", r"TypeError: (not all arguments converted|'str' object cannot be interp)"),
    ("forgotten-int", r"TypeError: can't multiply sequence by non-int"),
    ("float-index", r"TypeError: \w+ indices must be integers.*not float"),
    ("none", r"(TypeError|AttributeError): .*'NoneType'"),
    ("not-a-number", r"ValueError: (invalid literal for int|could not convert string to float)"),
    ("not-a-number", r".*(NumberFormat|InputMismatch)Exception"),
    ("index", r"IndexError|.*IndexOutOfBoundsException"),
    ("recursion", r"RecursionError|.*StackOverflowError"),
    ("zero", r"ZeroDivisionError|.*ArithmeticException: / by zero"),
    ("window", r".*(HeadlessException|AWTError|TclError|libawt)"),
    ("forbidden", r"PermissionError|OSError: \[Errno (30|101)\]"),
    ("no-file", r"FileNotFoundError"),
)


def explain(failure: Failure, code: str) -> list[Phrase]:
    """`code` is the student's line."""
    if is_python_2(failure, code):
        return [say("explain.python2")]
    for key, pattern in _KNOWN:
        if found := re.match(pattern, f"{failure.kind}: {failure.message[:500]}"):
            return [say(f"explain.{key}", **found.groupdict())]
    name = failure.name[:100]
    if failure.kind not in ("NameError", "AttributeError") or not name:
        return []
    if f"self.{name}" in failure.names:
        return [say("explain.self-dot", name=name)]
    notes = [say("explain.name" if failure.kind == "NameError" else "explain.attribute", name=name)]
    if close := nearest(name, failure.names, 0.75):
        notes.append(say("explain.did-you-mean", name=close[:100]))
    return notes


def is_python_2(failure: Failure, code: str) -> bool:
    if failure.kind == "NameError":
        return failure.name in _PYTHON_2_NAMES
    old_syntax = re.search(r"^print\s+['\"\w]|<>|^except \w+, *\w+:", code)
    return failure.kind == "SyntaxError" and bool(old_syntax)
