"""Recognises the errors that beginners meet most in Python, for a plain explanation of each."""

import builtins
import posixpath
import re
import sys

from graders.languages.failure import Failure
from graders.languages.language import Files
from graders.languages.python import misuses
from graders.results import Phrase, say
from graders.text import nearest

_PYTHON_2_NAMES = ("raw_input", "xrange", "unicode", "long")
_USUAL_MODULES = ("math", "random", "sys", "os", "time", "re", "csv", "json", "datetime")
_USUAL_MEMBERS = dict.fromkeys(("randint", "randrange", "choice", "shuffle"), "random")
_STANDARD_TYPES = (
    "function",
    "builtin_function_or_method",
    "generator",
    "dict_keys",
    "_io.TextIOWrapper",
)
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
    ("self-missing", r"NameError: name 'self'"),
    ("self-missing", r"TypeError: \w+\.\w+\(\) takes 0 positional arguments but \d+ w"),
    ("method-arguments", r"TypeError: (?P<name>\w+\.\w+)\(\) takes .*positional"),
    ("no-constructor", r"TypeError: (?P<name>\w+)\(\) takes no arguments"),
    ("arguments", r"TypeError: (?P<name>[\w.]+)\(\) (takes|missing) .*positional"),
    ("decimal-text", r"ValueError: invalid literal for int\(\) with base 10: '-?\d+\.\d*'"),
    ("decimal-comma", r"ValueError: could not convert string to float: '-?\d+,\d+'"),
    ("module-called", r"TypeError: 'module' object is not callable"),
    ("not-a-number", r"ValueError: (invalid literal for int|could not convert string to float)"),
    ("no-more-input", r"EOFError"),
    ("closed", r"ValueError: (I/O operation on|write to) closed file"),
    ("recursion", r"RecursionError"),
    ("window", r"TclError"),
    ("forbidden", r"PermissionError|OSError: \[Errno (30|101)\]"),
    ("no-file", r"FileNotFoundError"),
)


def explain(failure: Failure, code: str, files: Files) -> list[Phrase]:
    if _is_python_2(failure, code):
        return [say("explain.python2")]
    if file := _shadowing_file(failure, files):
        return [say("explain.shadowed", file=file, module=file.removesuffix(".py"))]
    for key, pattern in _KNOWN:
        if found := re.match(pattern, f"{failure.kind}: {failure.message[:500]}"):
            return [say(f"explain.{key}", **found.groupdict())]
    return misuses.explain(failure) or _unknown(failure)


def _unknown(failure: Failure) -> list[Phrase]:
    if failure.kind == "UnboundLocalError" and (found := re.search(r"'(\w+)'", failure.message)):
        is_outside_too = found[1] in failure.names
        return [say("explain.local-hides" if is_outside_too else "explain.local", name=found[1])]
    name = failure.name[:100]
    if failure.kind not in ("NameError", "AttributeError") or not name:
        return []
    if f"self.{name}" in failure.names:
        return [say("explain.self-dot", name=name)]
    if failure.kind == "AttributeError":
        notes = [_unknown_member(failure, name), *misuses.values(failure)]
        close = nearest(name, failure.names, 0.8)
    elif name in _USUAL_MODULES:
        return [say("explain.no-import", name=name)]
    else:
        notes, close = [say("explain.name", name=name)], _meant(name, failure.names)
        if not close and (known := [one.source for one in failure.operands]):
            notes.append(say("explain.variables", names=", ".join(known)))
    return notes + ([say("explain.did-you-mean", name=close[:100])] if close else [])


def _meant(name: str, names: list[str]) -> str | None:
    """The student's own names come first. One of Python's must be all but the same, and a tie is no answer."""
    own = [one for one in names if not hasattr(builtins, one)]
    if close := nearest(name, own, 0.75):
        rival = nearest(name, [one for one in own if one != close], 0.75)
        return None if rival else close
    jumbled = (one for one in names if sorted(one.lower()) == sorted(name.lower()))
    return next(jumbled, None) or nearest(name, names, 0.87)


def _unknown_member(failure: Failure, name: str) -> Phrase:
    owner = re.match(
        r"(partially initialized )?(module |type object )?'([\w.]{1,100})'", failure.message
    )
    if owner and owner[2] == "module ":
        return say(
            "explain.circular" if owner[1] else "explain.module-member", module=owner[3], name=name
        )
    if owner and (hasattr(builtins, owner[3]) or owner[3] in _STANDARD_TYPES):
        return say("explain.builtin-member", type=owner[3], name=name)
    return say("explain.attribute", name=name)


def _shadowing_file(failure: Failure, files: Files) -> str | None:
    """A file of the student's that was imported in place of the standard module of that name."""
    stems = {posixpath.basename(file).removesuffix(".py") for file in files if file.endswith(".py")}
    entered = {
        posixpath.basename(p.file).removesuffix(".py")
        for p in failure.places[1:]
        if p.function == "<module>"
    }
    named = set()
    if failure.kind in ("AttributeError", "ImportError", "ModuleNotFoundError"):
        named = set(re.findall(r"(?:module|from|named) '(\w+)", failure.message))
    elif failure.kind == "NameError" and (module := _USUAL_MEMBERS.get(failure.name)):
        named = {module}
    hiding = sorted(stems & sys.stdlib_module_names & (named | entered))
    return f"{hiding[0]}.py" if hiding else None


def _is_python_2(failure: Failure, code: str) -> bool:
    if failure.kind == "NameError":
        return failure.name in _PYTHON_2_NAMES
    old_syntax = re.search(r"^print\s+['\"\w]|<>|^except \w+, *\w+:", code)
    return failure.kind == "SyntaxError" and bool(old_syntax)
