"""Compares the two sides of a twin."""

from typing import Any

from msgspec import structs

from graders.checks.calls.findings import narrowed
from graders.checks.custom.handles import CONTAINERS, Handle, Twin, read_all, usable
from graders.checks.custom.session import Session
from graders.results import Phrase
from graders.values.equality import Rules


def agree(
    subjects: Any, *paths: str, why: Phrase | str | None = None, any_order: bool = False
) -> None:
    """Fail unless a twin (or each of a list) is the same on both sides, or is at these paths."""
    twins: list[Twin] = subjects if isinstance(subjects, list) else [subjects]
    session = twins[0]._session
    rules = Rules(truthy=True, any_order=any_order)
    if not paths:
        for twin in twins:
            _agree_whole(twin._got, twin._wanted, session, why, rules)
        return
    expected = read_all([(twin._wanted, path) for twin in twins for path in paths])
    got = read_all([(usable(twin._got), path) for twin in twins for path in paths])
    for (value, source), (right, _) in zip(got, expected, strict=True):
        session.script.note(value, source)
        session.expect(value, right, why, structs.replace(rules, any_sequence=True))


def _agree_whole(
    got: Any, right: Any, session: Session, why: Phrase | str | None, rules: Rules
) -> None:
    if isinstance(right, Handle) and right._kind in CONTAINERS:
        sides = [_with_its_type(side) for side in (right, got)]
        session.script.note(sides[1], repr(got) if isinstance(got, Handle) else "")
        session.compare(sides[1] if isinstance(got, Handle) else got, sides[0], why, rules)
    elif (
        isinstance(right, Handle)
        and isinstance(got, Handle)
        and right._number == right._session.newest
    ):
        # Both sides give a new object the same name, so only what it holds can tell them apart.
        source, right, got = narrowed(repr(got), right._copy(), got._copy())
        session.script.note(got, source)
        session.compare(got, right, why, rules)
    else:
        session.compare(got, right, why, rules)


def _with_its_type(value: Any) -> Any:
    """A container's contents. An object of the program's own may be a list or a tuple too."""
    if not isinstance(value, Handle):
        return value
    if value._kind in CONTAINERS:
        return tuple(value._contents()) if value._kind == "tuple" else value._contents()
    copy = value._copy()
    return type(copy)(value._contents()) if isinstance(copy, list | tuple) else copy
