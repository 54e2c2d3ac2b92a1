"""How a student's output differs from the solution's."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from graders.checks.dialogue.lines import Line, Value
from graders.tokens import likeness, tokens


class Difference(Struct, frozen=True):
    kind: Literal[
        "wrong", "missing", "asked-early", "extra", "drawing", "other-symbols", "inexact", "spacing"
    ]
    expected: str
    got: str
    template: str
    """The solution's line that it is about."""


def extra(line: Line, value: Value) -> Difference:
    kind: Literal["drawing", "extra"] = "drawing" if value.kind == "figure" else "extra"
    return Difference(kind, "", value.text, "<F" if value.kind == "figure" else line.template)


def is_twin(one: Value, other: Value) -> bool:
    if one.kind == other.kind == "number":
        return likeness(tokens(one.text)[0], tokens(other.text)[0]) != "other"
    first, second = ("".join(filter(str.isalnum, value.key)) for value in (one, other))
    if "figure" in (one.kind, other.kind):
        return one.key.replace(" ", "") == other.key.replace(" ", "")
    return first == second and len(other.key) <= len(one.key) + 1


def listed(values: Sequence[Value]) -> str:
    return ", ".join([*(value.text for value in values[:12]), *(["…"] * (len(values) > 12))])
