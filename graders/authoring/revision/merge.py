"""Three versions into one: what was made before, what the teacher made of it, what is made now."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from graders.course import examples, splices

_Edit = tuple[int, int, list[str]]
_ABSENT: Any = object()
# A run may print a blank line, so a paragraph starts with a prompt or a comment.
_BREAK = re.compile(r"(\n\s*\n)(?=>>>|\$ |#)")


def lines(before: str, edited: str, now: str) -> str | None:
    """None if both have changed the same lines."""
    merged = _lines_of(before)
    own = [*_edits(merged, _lines_of(edited))]
    others = [edit for edit in _edits(merged, _lines_of(now)) if edit not in own]
    if any(_overlap(one, other) for one in own for other in others):
        return None
    for start, end, new in sorted([*others, *own], key=lambda edit: edit[:2])[::-1]:
        merged[start:end] = new
    return "".join(f"{line}\n" for line in merged)


def _lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _edits(before: list[str], after: list[str]) -> Iterator[_Edit]:
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return ((a, b, after[c:d]) for kind, a, b, c, d in changes if kind != "equal")


def _overlap(one: _Edit, other: _Edit) -> bool:
    return one[:2] == other[:2] or (one[0] < other[1] and other[0] < one[1])


def paragraphs(before: str, edited: str, now: str) -> str:
    """For examples, each of which is a paragraph. One that the teacher has edited is not repeated."""
    old, own, new = (_paragraphs_of(text) for text in (before, edited, now))
    kept = [one for one in own if one in new or one not in old]
    removed = [one for one in old if one not in own]
    known = {_inputs(one) for one in (*kept, *removed)}
    return "\n\n".join([*kept, *(one for one in new if _inputs(one) not in known)]) + "\n"


def added(before: str, edited: str) -> str:
    """The paragraphs that the teacher wrote, on the lines where they stand."""
    old, pieces = _paragraphs_of(before), _BREAK.split(edited.replace("\r\n", "\n"))
    return "".join("\n" * one.count("\n") if one.strip("\n") in old else one for one in pieces)


def without(text: str, others: str) -> str:
    """Less the examples that have the inputs of one of the others."""
    known = {_inputs(one) for one in _paragraphs_of(others)}
    return "\n\n".join(one for one in _paragraphs_of(text) if _inputs(one) not in known) + "\n"


def _paragraphs_of(text: str) -> list[str]:
    pieces = _BREAK.split(text.replace("\r\n", "\n"))
    return [piece.strip("\n") for piece in pieces if piece.strip()]


def _inputs(paragraph: str) -> tuple[str, ...]:
    steps = (step.source for example in examples.read(paragraph) for step in example.steps)
    return tuple(steps) or tuple(re.findall(r"(?m)^\$ .*|«.*?»", paragraph)) or (paragraph,)


def keys(before: str | None, edited: str, now: str) -> str | None:
    """For the spec. With no `before`, it only gains functions and classes.

    None if the teacher's file is laid out in a way that cannot be kept.
    """
    own, new = splices.data_of(edited, str), splices.data_of(now, str)
    if before is None:
        old = new | {
            kind: {name: entry for name, entry in new[kind].items() if name in own.get(kind, ())}
            for kind in ("functions", "classes")
            if kind in new
        }
    else:
        old = splices.data_of(before, str)
    wanted = _merged(old, own, new)
    return splices.edited(edited, str, wanted)


def overruled_keys(before: str, edited: str, now: str) -> list[str]:
    """Those that would have changed, if the teacher had not changed them too."""
    old, own, new = (splices.data_of(text, str) for text in (before, edited, now))
    return [*_overruled(old, own, new, "")] if before else []


def _overruled(old: Any, own: Any, new: Any, path: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(own, dict) and isinstance(new, dict):
        for key in own:
            yield from _overruled(old.get(key), own[key], new.get(key), f"{path}.{key}")
    elif new not in (old, own) and _merged(old, own, new) == own:
        yield path.removeprefix(".")


def _merged(old: Any, own: Any, new: Any) -> Any:
    """Where both have changed one value, the teacher's holds."""
    if own == old:
        return new
    if isinstance(own, dict) and isinstance(new, dict):
        old = old if isinstance(old, dict) else {}
        values = {k: _merged(*(one.get(k, _ABSENT) for one in (old, own, new))) for k in own | new}
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if all(map(_are_words, (old, own, new))):
        kept = [item for item in own if item in new or item not in old]
        return kept + [item for item in new if item not in (*old, *own)]
    return own


def _are_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
