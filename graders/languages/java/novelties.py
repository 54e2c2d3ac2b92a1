"""Recognises, in javac's complaint, code that a later Java accepts."""

import re

from graders.languages.failure import Failure
from graders.languages.java import jdk, syntax
from graders.languages.language import Novelty

_MISSING_METHOD = r"cannot find symbol\s+symbol:\s+method"
_KNOWN = (
    (
        "pattern",
        21,
        r"(patterns|null) in switch .* preview|(record|deconstruction) patterns .* preview",
    ),
    (
        "library",
        21,
        rf"{_MISSING_METHOD} ((get|remove|add)(First|Last)|reversed)\(.*\s+location: .*(List|Set)<",
    ),
    ("library", 21, rf"{_MISSING_METHOD} clamp\(.*\s+location: class (java\.lang\.)?Math"),
    ("library", 21, rf"{_MISSING_METHOD} repeat\(.*\s+location: .*StringBuilder"),
    ("library", 19, r"incompatible types: (java\.time\.)?Duration cannot be converted to long"),
    ("underscore", 22, r".*'_' is a keyword|unnamed variables .* preview"),
    (
        "constructor",
        25,
        r"call to (super|this) must be first|(statements before super|flexible constructors).* preview",
    ),
)


def find(failure: Failure, source: bytes) -> Novelty | None:
    if failure.kind != "compile":
        return None
    found = [
        (name, needed) for name, needed, pattern in _KNOWN if re.match(pattern, failure.message)
    ]
    # Before Java 19, a record pattern is a mere syntax error.
    patterns = syntax.walk(syntax.parse(syntax.source_text(source)), "record_pattern")
    if any(syntax.line(node) == place.line for node in patterns for place in failure.places):
        found.append(("pattern", 21))
    running = jdk.find().version
    return next(
        (Novelty(n, (needed,), (running,)) for n, needed in found if needed > running), None
    )
