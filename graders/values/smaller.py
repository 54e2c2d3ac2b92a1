"""Simpler versions of a value, and an order in which the simplest comes first."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from msgspec import structs

from graders.values import Action, Earlier, Items, Made, Value, mapped, parts, rebuilt
from graders.values import everything_in as everything

T = TypeVar("T")


def size(value: Value) -> tuple[int, float]:
    """How many parts it has, and then how far they are from 0 or `a`."""
    count, weight = 0, 0.0
    for part in everything(value):
        count += 1 + (len(part) if isinstance(part, str | bytes) else 0)
        if isinstance(part, int | float):
            decimals = (
                len(repr(part).partition(".")[2].rstrip("0")) if isinstance(part, float) else 0
            )
            weight += min(abs(part), 1e18) + (part < 0) / 2 + decimals * 2
        elif isinstance(part, Earlier):
            weight += part.number
        elif isinstance(part, str):
            weight += sum(abs(ord(character) - ord("a")) for character in part) / 4
    return count, weight


def simpler(value: Value) -> Iterator[Value]:
    """The boldest cuts come first. Some fall outside the domain, which the caller checks."""
    yield from _simpler(value)
    # What is repeated often has to stay equal for the fault to show.
    scalars = [part for part in everything(value) if type(part) in (int, float, str)]
    for repeated in dict.fromkeys(part for part in scalars if scalars.count(part) > 1):
        for other in _simpler(repeated):
            yield mapped(value, lambda part: other if part == repeated else part)  # noqa: B023


def _simpler(value: Value) -> Iterator[Value]:
    if isinstance(value, bool):
        yield False
    elif isinstance(value, int):
        steps = (
            value // 10,
            value // 2,
            -value,
            value - 10,
            value - 2,
            value - (1 if value > 0 else -1),
        )
        yield from (n for n in dict.fromkeys((0, 1, 2, -1, *steps)) if size(n) < size(value))
    elif isinstance(value, float):
        with suppress(ValueError, OverflowError):
            wholes = (whole for whole in _simpler(round(value)) if isinstance(whole, int))
            yield from map(float, (*wholes, round(value), round(value, 1)))
    elif isinstance(value, str):
        yield from map("".join, shorter(list(value)))
        for old in dict.fromkeys(value):
            firsts = "AB" if old.isupper() else "01" if old.isdigit() else "ab"
            yield from (value.replace(old, new) for new in firsts if new < old)
    elif isinstance(value, bytes):
        yield from map(bytes, shorter(list(value)))
    elif isinstance(value, Earlier):
        yield from (Earlier(value.kind, number) for number in range(value.number))
    else:
        yield from _simpler_container(value)


def _simpler_container(value: Value) -> Iterator[Value]:
    inside = parts(value)
    if isinstance(value, dict):
        yield from map(dict, shorter(list(value.items())))
    elif isinstance(value, Made):
        yield from _simpler_object(value)
    else:
        yield from (rebuilt(value, fewer) for fewer in shorter(inside))
    yield from (part for part in inside if type(part) is type(value))
    # Rows of a grid, and arguments of one length, have to be cut together.
    rows = [part for part in inside if isinstance(part, list | tuple | str | Items)]
    if len(rows) > 1 and not isinstance(value, dict):
        for index in range(
            min(len(row) if isinstance(row, str) else len(parts(row)) for row in rows)
        ):
            cut = [_without(part, index) if part in rows else part for part in inside]
            with suppress(TypeError):
                yield rebuilt(value, cut)
                if not isinstance(value, Made):
                    yield rebuilt(value, cut[:index] + cut[index + 1 :])
    for index, part in enumerate(inside):
        for other in _simpler(part):
            with suppress(TypeError):
                yield rebuilt(value, [*inside[:index], other, *inside[index + 1 :]])


def _simpler_object(made: Made) -> Iterator[Value]:
    if isinstance(made, Action):
        return
    yield None
    yield from (structs.replace(made, then=tuple(fewer)) for fewer in shorter([*made.then]))
    held = (part for action in made.then for part in action.arguments)
    yield from (part for part in held if isinstance(part, Made) and part.name == made.name)


def _without(row: Value, index: int) -> Value:
    if isinstance(row, str):
        return row[:index] + row[index + 1 :]
    return rebuilt(row, parts(row)[:index] + parts(row)[index + 1 :])


def shorter(items: list[T]) -> Iterator[list[T]]:
    width = len(items)
    while width:
        yield from (items[:at] + items[at + width :] for at in range(0, len(items), width))
        width = width // 2 if width != 3 else 2
