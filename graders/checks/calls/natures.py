"""What each member of a class does, learnt by trying it, and so what can be observed of an object."""

import re
from collections.abc import Sequence

from msgspec import Struct

from graders.checks.calls import requests
from graders.checks.calls.reference import Reference
from graders.languages.python import literals
from graders.running.program import Program
from graders.values import Instance, Made, Source, kind_name, parts, steps, wire
from graders.values.equality import is_comparable
from graders.values.steps import Step

_STEPS = 50_000
_MOST_OBJECTS = 12
_WHOLE = Made(".", ())
_TEXT = "{}.toString()"


class Nature(Struct):
    changes: bool = False
    gives: bool = False
    makes: bool = False
    """Whether it gives an object of its own class."""

    @property
    def only_looks(self) -> bool:
        return self.gives and not (self.changes or self.makes)


def study(solution: Program, scripts: Sequence[Sequence[Step]]) -> dict[tuple[str, str], Nature]:
    """By class and member, for those that ran. Each object is read whole around each step."""
    read = [[one for step in script for one in _with_readings(step)] for script in scripts]
    data = [[*map(steps.encode, script)] for script in read]
    outcomes = requests.perform(solution, data, _STEPS, private=True) if data else []
    natures: dict[tuple[str, str], Nature] = {}
    for script, results in zip(read, outcomes, strict=True):
        for at, step in enumerate(script[: len(results) - 1]):
            if not step.on or step.call == _WHOLE or results[at].error:
                continue
            before, value = wire.decode(results[at - 1].value), wire.decode(results[at].value)
            assert isinstance(step.call, Made)
            nature = natures.setdefault((kind_name(before), step.call.name), Nature())
            nature.changes |= results[at - 1].value != results[at + 1].value
            nature.gives |= value is not None
            nature.makes |= isinstance(value, Instance) and value.kind == kind_name(before)
    return natures


def _with_readings(step: Step) -> list[Step]:
    reading = Step(_WHOLE, on=step.on)
    return [reading, step, reading] if step.on else [step]


def looks_for(reference: Reference, makers: Sequence[tuple[str, Made]]) -> dict[str, list[str]]:
    """What to observe of objects such as these calls make, each with the name of its class.

    Methods that only look are called, and one that takes items out is called until none is left.
    Attributes are read where they are sure to exist in a student's class too.
    """
    kinds = dict.fromkeys(kind for kind, _ in makers)
    bare = {kind: _methods(reference, kind, 0) for kind in kinds}
    samples = {kind: _samples(makers, kind) for kind in kinds}
    scripts = [
        [Step(made, into="it"), Step(Made(method, ()), on="it")]
        for kind in kinds
        for made in samples[kind]
        for method in (".", *bare[kind])
    ]
    natures, public = _natures_and_attributes(reference.program, scripts)
    looks = {}
    for kind in kinds:
        own = {method: natures.get((kind, method), Nature()) for method in bare[kind]}
        if found := _looks(reference, kind, own, public.get(kind, []), samples[kind]):
            looks[kind] = found
    return looks


def _samples(makers: Sequence[tuple[str, Made]], kind: str) -> list[Made]:
    return [made for own, made in makers if own == kind][:_MOST_OBJECTS]


def _natures_and_attributes(
    solution: Program, scripts: list[list[Step]]
) -> tuple[dict[tuple[str, str], Nature], dict[str, list[str]]]:
    calls = [script for script in scripts if script[1].call != _WHOLE]
    readings = [script for script in scripts if script[1].call == _WHOLE]
    return study(solution, calls), _attributes(solution, readings)


def _looks(
    reference: Reference,
    kind: str,
    natures: dict[str, Nature],
    attributes: list[str],
    samples: list[Made],
) -> list[str]:
    is_graded = kind in reference.program.exercise.spec.classes
    lookers, drains = _lookers(natures, is_graded), _drains(natures)
    named = [look for look in attributes if _is_named(reference, kind, look[3:])]
    is_enough = drains or (named and not _is_supplied(reference, kind)) or (is_graded and lookers)
    looks = [*(named if is_enough else attributes), *lookers, *drains]
    if not (is_enough or attributes) and reference.program.language.name == "python":
        looks += _deeper_looks(reference, kind, natures, samples)
    return looks


def _lookers(natures: dict[str, Nature], is_graded: bool) -> list[str]:
    lookers = [look_at(method) for method, nature in natures.items() if nature.only_looks]
    # The wording of `toString` may be free, and a fault in it has its own check.
    return [look for look in lookers if look != _TEXT] or (lookers if is_graded else [])


def _drains(natures: dict[str, Nature]) -> list[str]:
    return [f"{look_at(m)}..." for m, n in natures.items() if n.changes and n.gives and not n.makes]


def _deeper_looks(
    reference: Reference, kind: str, natures: dict[str, Nature], samples: list[Made]
) -> list[str]:
    """For an object that shows no attribute: the objects that it leads to, as a tree does to its
    branches, and what it says of each item that it lists, as a graph does of its vertices.
    """
    solution = reference.program
    lookers = [look_at(m).format("{0}") for m, nature in natures.items() if nature.only_looks]
    asked = [
        f"{{{{x: {{0}}.{method}(x) for x in {items}}}}}"
        for method in _methods(reference, kind, 1)
        for items in lookers
    ]
    ways_on = [look_at(m) for m, nature in natures.items() if nature.makes and not nature.changes]
    return [
        *(look for look in asked if _only_looks(solution, look, samples)),
        *(look for look in ways_on if _comes_to_an_end(solution, kind, look, samples)),
    ]


def _only_looks(solution: Program, look: str, samples: list[Made]) -> bool:
    whole, asked = Step(_WHOLE, on="it"), Step(Source(look.format("it")))
    scripts = [[*map(steps.encode, [Step(m, into="it"), whole, asked, whole])] for m in samples]
    outcomes = requests.perform(solution, scripts, _STEPS, private=True)
    if any(len(own) < 4 or own[2].error or own[1].value != own[3].value for own in outcomes):
        return False
    return any(
        part is not None for own in outcomes for part in parts(wire.decode(own[2].value))[1::2]
    )


def _comes_to_an_end(solution: Program, kind: str, look: str, samples: list[Made]) -> bool:
    scripts = [[steps.encode(Step(made))] for made in samples]
    outcomes = requests.perform(solution, scripts, _STEPS, fields={kind: [look]})
    return all(not own[0].error and is_comparable(wire.decode(own[0].value)) for own in outcomes)


def look_at(member: str) -> str:
    """As a host is told to read it: see `Suite.looks`."""
    return literals.step(Step(Made(member, ()), on="{}"))


def _methods(reference: Reference, kind: str, arguments: int) -> list[str]:
    """The public ones that need so many arguments. Of a graded class, those that are graded."""
    entry = reference.program.exercise.spec.classes.get(kind)
    own = {
        key.removeprefix(f"{kind}."): routine
        for key, routine in reference.routines.items()
        if key.startswith(f"{kind}.") and routine.kind == "function" and routine.is_public
    }
    return [
        name
        for name, routine in own.items()
        if (name.isidentifier() and not name.startswith("_")) or name in ("__len__", "__iter__")
        if sum(parameter.default is None for parameter in routine.parameters) == arguments
        if not entry or name in entry.methods
    ]


def _attributes(solution: Program, scripts: list[list[Step]]) -> dict[str, list[str]]:
    data = [[*map(steps.encode, script)] for script in scripts]
    outcomes = requests.perform(solution, data, _STEPS) if data else []
    found: dict[str, dict[str, None]] = {}
    for value in (wire.decode(results[-1].value) for results in outcomes):
        if isinstance(value, Instance):
            found.setdefault(value.kind, {}).update(dict.fromkeys(n for n, _ in value.fields))
    return {kind: [*names] for kind, names in found.items()}


def _is_named(reference: Reference, kind: str, attribute: str) -> bool:
    """By the spec, by an example, or by the solution outside that class."""
    if entry := reference.program.exercise.spec.classes.get(kind):
        return attribute in entry.attributes
    sources = (step.source for one in reference.examples for step in one.example.steps)
    outside = (r for key, r in reference.routines.items() if not key.startswith(f"{kind}."))
    return any(re.search(rf"\.{attribute}\b", source) for source in sources) or any(
        f".{attribute}" in routine.uses for routine in outside
    )


def _is_supplied(reference: Reference, kind: str) -> bool:
    program = reference.program.submission
    return program.defining_file(kind) in program.supplied
