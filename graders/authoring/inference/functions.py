"""The entry of one function in a spec, from its examples and from experiments on the solution."""

import ast
import re
from contextlib import suppress

from msgspec import structs

from graders.authoring.inference import relations
from graders.authoring.inference.evidence import Evidence
from graders.authoring.inference.guessing import Guesser
from graders.checks.calls import screening
from graders.checks.calls.inputs import bind
from graders.checks.calls.observing import Observed
from graders.checks.calls.screening import Screen, Suite
from graders.checks.calls.sequences import ANOTHER
from graders.course.calls import Function
from graders.languages.routines import Routine, Routines, reached
from graders.running.events import Result
from graders.running.program import Program
from graders.values import (
    Made,
    Source,
    Value,
    everything_in,
    mapped,
    notation,
    parts,
    rebuilt,
    showing,
    wire,
)
from graders.values.comparing import STRICT, order, same

Answered = list[tuple[Made, Result]]
_SHIFT = 1000


def infer(
    solution: Program, routines: Routines, name: str, observed: list[Observed], section: str
) -> Function | None:
    """None if nothing says what its arguments are."""
    routine = routines[name]
    seen = [
        s
        for example in observed
        for s in example.sightings
        if s.call.name == name and s.can_be_repeated
    ]
    calls = [s.call for s in seen if not s.is_nested] or [s.call for s in seen][:10]
    calls = list({showing.source(call): call for call in calls}.values())
    screen = Screen(solution, Function(), Suite(name=name, parameters=routine.parameters))
    answered = list(zip(calls, screen.ask(calls), strict=True))
    raised = {result.error.kind for _, result in answered if result.error} - {"AssertionError"}
    prose = f"{section} {routine.documentation}"
    raised |= {kind for used in reached(routines, name) for kind in used.raises if kind in prose}
    evidence = Evidence(routines, routine, section, raises=bool(raised))
    sound = [(call, result) for call, result in answered if not result.error]
    _experiment(evidence, screen, sound)
    evidence.may_overflow = not solution.language.has_scripts
    examples = [
        values
        for call, result in answered
        if _is_allowed(result) and (values := bind(routine.parameters, call)) is not None
    ]
    arguments = domains(examples, evidence, has_examples=bool(calls))
    is_scripted = any(example.direct(name) for example in observed)
    if arguments is None and not is_scripted:
        return None
    own = [example for example in observed if example.direct(name)]
    steps = [step.source for example in own for step in example.example.steps]
    is_void = all(result.value is None for _, result in sound)
    changes, is_shown = any(result.after for _, result in sound), _shows_argument(own, name)
    return Function(
        arguments=arguments or {},
        assume=tuple(relations.assumptions(examples, evidence, _is_symmetric(screen, sound))),
        raises=tuple(sorted(raised)),
        tolerance=_tolerance(steps, name, routines, sound),
        any_order=evidence.says("any-order")
        or any(re.search(rf"\b(sorted|set)\({name}\(", step) for step in steps),
        prints=True
        if any(result.printed for _, result in sound) and (is_void or _shows_printing(own))
        else None,
        in_place=True if changes and (is_void or is_shown or evidence.says("in-place")) else None,
        unchanged=bool(sound)
        and not changes
        and _takes_mutables(calls)
        and (is_shown or evidence.says("unchanged")),
        attributes=_attributes(steps, sound, prose),
        skip_ties=not evidence.says("ties")
        and evidence.ignores_order
        and not evidence.is_predicate,
    )


def domains(
    examples: list[dict[str, Value]], evidence: Evidence, *, has_examples: bool
) -> dict[str, str] | None:
    """A parameter with a default is given only if an example gives it, or the statement names it."""
    found = {}
    for parameter in evidence.routine.parameters:
        name = parameter.name
        values = [example[name] for example in examples if name in example]
        is_optional = parameter.default is not None or name.startswith("*")
        hint = notation.hinted(parameter.hint)
        if is_optional and not any(value or not name.startswith("*") for value in values):
            is_named = bool(re.search(rf"\b{re.escape(name)}\b", evidence.prose)) and len(name) > 1
            if not (is_named or (hint and not has_examples)) or name.startswith(("*", "_")):
                continue
        with suppress(ValueError, SyntaxError):
            default = ast.literal_eval(parameter.default or "")
            values += [default] if default is not None or not (values or hint) else []
        if values and all(value == Source(ANOTHER) for value in values):
            found[name] = ANOTHER
            continue
        if name.startswith("*"):
            hint = None
        others = [value for example in examples for key, value in example.items() if key != name]
        if domain := Guesser(evidence.about(name), others).argument(values, hint):
            found[name] = notation.write(domain)
        elif not is_optional:
            return None
    try:
        [notation.read(text) for text in found.values() if text != ANOTHER]
    except notation.NotationError:
        return None
    return found


def _is_allowed(result: Result) -> bool:
    return not result.error or result.error.kind != "AssertionError"


def _experiment(evidence: Evidence, screen: Screen, sound: Answered) -> None:
    values = [
        wire.decode(result.value if result.value is not None else result.after)
        for _, result in sound
    ]
    evidence.is_predicate = bool(values) and all(isinstance(value, bool) for value in values)
    evidence.ignores_order = _ignores_order(screen, sound)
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
        not other.error and (same(value, got) or same(lowered(value), got))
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


def _is_symmetric(screen: Screen, sound: Answered) -> bool:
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


def _takes_mutables(calls: list[Made]) -> bool:
    return any(isinstance(part, list | dict | set | Made) for call in calls for part in parts(call))


def _shows_argument(examples: list[Observed], name: str) -> bool:
    """Whether an example looks at a variable after passing it to the function."""
    for example in examples:
        sources = [step.source for step in example.example.steps]
        for line in (sighting.line for sighting in example.direct(name)):
            passed = re.findall(rf"{name}\(([^()]*)\)", sources[line])
            variables = set(re.findall(r"\b[A-Za-z_]\w*\b", " ".join(passed)))
            later = (
                s
                for s in sources[line + 1 :]
                if f"{name}(" not in s and not re.match(r"\w+ =[^=]", s)
            )
            if any(variables.intersection(re.findall(r"\w+", source)) for source in later):
                return True
    return False


def _shows_printing(examples: list[Observed]) -> bool:
    return any(
        result.printed.strip()
        and result.printed.split()[0] in step.output
        and not step.source.startswith("print(")
        for example in examples
        for step, result in zip(example.example.steps, example.results, strict=False)
    )


def _tolerance(steps: list[str], name: str, routines: Routines, sound: Answered) -> float | None:
    """That of the examples' own `round` and `abs`, or else where the solution stops refining."""
    text = "\n".join(steps)
    found = [10.0 ** -int(digits) for digits in re.findall(rf"round\({name}\(.*\), *(\d+)\)", text)]
    found += map(float, re.findall(rf"abs\(.*{name}\(.*\) *<=? *([\d.]+(?:e-?\d+)?)", text))
    used: list[Routine] = list(reached(routines, name))
    if any("while" in routine.uses for routine in used):
        found += [
            10 * c
            for routine in used
            for c in routine.constants
            if isinstance(c, float) and 0 < c <= 1e-3
        ]
    gives_floats = any(
        isinstance(p, float) for _, r in sound for p in everything_in(wire.decode(r.value))
    )
    return float(f"{max(found):.3g}") if found and gives_floats else None


def _attributes(steps: list[str], sound: Answered, prose: str) -> tuple[str, ...]:
    """Of the objects that it returns, those that the examples or the statement use."""
    values = (part for _, result in sound for part in everything_in(wire.decode(result.value)))
    names = dict.fromkeys(
        field[3:] for value in values for field, _ in getattr(value, "fields", ())
    )
    used = [name for name in names if re.search(rf"[.`]{name}\b", "\n".join([*steps, prose]))]
    return tuple(used) if len(used) < len(names) else ()
