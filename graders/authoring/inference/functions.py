"""The entry of one function in a spec, from its examples and from experiments on the solution."""

import ast
import re
from contextlib import suppress

from graders.authoring.inference import promises, relations
from graders.authoring.inference.evidence import Evidence
from graders.authoring.inference.experiments import Answered, experiment, is_symmetric
from graders.authoring.inference.guessing import Guesser
from graders.checks.calls.inputs import bind
from graders.checks.calls.observing import Observed
from graders.checks.calls.screening import Screen, Suite
from graders.checks.calls.sequences import ANOTHER
from graders.course.calls import CONSTRUCTOR, Function
from graders.languages.routines import Routine, Routines, reached
from graders.running.events import Result
from graders.running.program import Program
from graders.values import (
    Made,
    Source,
    Value,
    everything_in,
    notation,
    parts,
    rebuilt,
    showing,
    wire,
)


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
    raised |= named_exceptions(routines, name, prose)
    evidence = Evidence(routines, routine, section, raises=bool(raised))
    sound = [(call, result) for call, result in answered if not result.error]
    experiment(evidence, screen, sound)
    evidence.may_overflow = solution.language.has_fixed_width_integers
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
    assumed = relations.assumptions(examples, evidence, is_symmetric(screen, sound))
    return Function(
        arguments=arguments or {},
        assume=tuple(assumed),
        unsure=promises.unmet_about_arguments(evidence, assumed, arguments or {}),
        raises=tuple(sorted(raised)),
        tolerance=_tolerance(steps, name, routines, sound),
        any_order=evidence.frees_order
        or any(re.search(rf"\b(sorted|set)\((map\(\w+, *)?{name}\(", step) for step in steps),
        any_inner_order=(evidence.frees_order and evidence.says("inner-order"))
        or any(
            re.search(rf"(map\((sorted|set), *|(sorted|set)\(\w+\) for \w+ in ){name}\(", s)
            for s in steps
        ),
        prints=True
        if any(result.printed for _, result in sound) and (is_void or _shows_printing(own))
        else None,
        in_place=True if changes and (is_void or is_shown or evidence.says("in-place")) else None,
        unchanged=bool(sound)
        and not changes
        and _takes_mutables(calls)
        and (is_shown or evidence.says("unchanged")),
        attributes=_attributes(steps, sound, prose),
        skip_ties=evidence.says("any-answer")
        or (
            not evidence.says("ties")
            and not evidence.is_predicate
            and (evidence.ignores_order or evidence.gives_position)
        ),
    )


def named_exceptions(routines: Routines, name: str, prose: str) -> set[str]:
    own = {kind for routine in reached(routines, name) for kind in routine.raises}
    return {word for word in re.findall(r"\w+", prose) if word in own or word.endswith("Error")} - {
        "AssertionError"
    }


def _filled(value: Value, routines: Routines) -> Value:
    """With every argument of each constructor written out, so that all its objects look alike."""
    if not parts(value):
        return value
    value = rebuilt(value, [_filled(part, routines) for part in parts(value)])
    if not isinstance(value, Made) or not (routine := routines.get(f"{value.name}.{CONSTRUCTOR}")):
        return value
    given = bind(routine.parameters, value) or {}
    with suppress(ValueError, SyntaxError):
        if not any(p.keyword_only or p.name.startswith("*") for p in routine.parameters):
            full = (
                given[p.name] if p.name in given else ast.literal_eval(p.default or "")
                for p in routine.parameters
            )
            return Made(value.name, tuple(full))
    return value


def domains(
    examples: list[dict[str, Value]], evidence: Evidence, *, has_examples: bool
) -> dict[str, str] | None:
    """A parameter with a default is given only if an example gives it, or the statement names it."""
    found = {}
    for parameter in evidence.routine.parameters:
        name = parameter.name
        values = [
            _filled(example[name], evidence.routines) for example in examples if name in example
        ]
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
        about = evidence.about(name)
        about.has_the_numbers = bool(values) and not any(
            type(part) in (int, float) for part in everything_in(others)
        )
        if domain := Guesser(about, others).argument(values, hint):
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
    used = [
        name
        for name in names
        if re.search(rf"[.`(]{name}\b|, {name}[,)]", "\n".join([*steps, prose]))
    ]
    # Students are given a class that arguments are made of, so all of it is fixed.
    is_given = any(
        isinstance(part, Made)
        for call, _ in sound
        for a in parts(call)
        for part in everything_in(a)
    )
    return tuple(used) if len(used) < len(names) and not is_given else ()
