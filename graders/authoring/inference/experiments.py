"""What running the solution on variations of its examples says about it."""

from msgspec import structs

from graders.authoring.inference.evidence import Evidence
from graders.checks.calls import screening
from graders.checks.calls.screening import Screen
from graders.running.events import Result
from graders.values import (
    Made,
    Value,
    everything_in,
    mapped,
    parts,
    rebuilt,
    showing,
    wire,
)
from graders.values.comparing import STRICT, order, same

Answered = list[tuple[Made, Result]]
_SHIFT = 1000


def experiment(evidence: Evidence, screen: Screen, sound: Answered) -> None:
    values = [
        wire.decode(result.value if result.value is not None else result.after)
        for _, result in sound
    ]
    evidence.is_predicate = bool(values) and all(isinstance(value, bool) for value in values)
    evidence.ignores_order = _ignores_order(screen, sound)
    places = [screening.found_at(call, result) for call, result in sound]
    misses = (value in (-1, None) for value, place in zip(values, places, strict=True) if not place)
    evidence.gives_position = set(places) - {None} == {1} and all(misses)
    evidence.is_keyed_by_items = (
        bool(sound)
        and all(
            isinstance(value, dict)
            and any(all(key in parts(a) for key in value) for a in parts(call))
            for (call, _), value in zip(sound, values, strict=True)
        )
        and not evidence.uses & {"get", "count", "Counter", "defaultdict", "setdefault"}
    )
    evidence.gives_empty = any(value in ([], ()) for value in values)

    def flat(value: Value) -> list[Value]:
        return sorted(
            order(part) for part in everything_in(value) if not parts(part) and part not in ([], ())
        )

    pairs = [
        (
            flat(call.arguments[:1]),
            flat([*value.values()] if result.value is None and value else value),
        )
        for (call, result), value in zip(sound, values, strict=True)
    ]
    evidence.rearranges = bool(pairs) and all(given == result for given, result in pairs)

    def lowered(value: Value) -> Value:
        return mapped(value, lambda part: part - _SHIFT if type(part) in (int, float) else part)

    shifted = [
        rebuilt(call, [lowered(v) if parts(v) else v for v in parts(call)]) for call, _ in sound
    ]
    evidence.ignores_sign = shifted != [call for call, _ in sound] and all(
        not other.error
        and other.printed == result.printed
        and (same(value, got) or same(lowered(value), got))
        for (_, result), other in zip(sound, screen.ask(shifted, 20_000), strict=True)
        for value, got in [(wire.decode(result.value), wire.decode(other.value))]
    )
    # A total or a mean is not in doubt over repeats, as a rank or a position is.
    picked = (
        isinstance(value, list | tuple)
        or value in parts(call)
        or any(
            value in parts(a) or (type(value) is int and 0 <= value < len(parts(a)))
            for a in parts(call)
        )
        for (call, _), value in zip(sound, values, strict=True)
    )
    evidence.ignores_repeats = not evidence.is_predicate and not all(picked)


def is_symmetric(screen: Screen, sound: Answered) -> bool:
    swapped = [structs.replace(call, arguments=call.arguments[::-1]) for call, _ in sound]
    results = (
        screen.ask(swapped, 20_000) if any(len(call.arguments) == 2 for call in swapped) else []
    )
    return all(
        other.value == result.value for (_, result), other in zip(sound, results, strict=False)
    )


def _ignores_order(screen: Screen, sound: Answered) -> bool:
    """If order never matters in the examples, then where it does, a tie is being broken."""
    pairs = [
        (pair, screening.reordered(pair[0], reorder))
        for pair in sound
        for reorder in screening.REORDERINGS
    ]
    pairs = [
        (pair, other) for pair, other in pairs if showing.source(other) != showing.source(pair[0])
    ]
    if not pairs or all(result.value is None for _, result in sound):
        return False
    results = screen.ask([other for _, other in pairs], 20_000)
    return all(
        screening.agree(pair, (other, result), STRICT)
        for (pair, other), result in zip(pairs, results, strict=True)
    )
