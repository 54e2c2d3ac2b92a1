"""How the solution's class behaves, learnt by a few trial runs and from its examples."""

import re

from msgspec import Struct, field, structs

from graders.checks.calls import natures, requests, result_looks, sequences
from graders.checks.calls.examples import Observed
from graders.checks.calls.reference import Reference
from graders.checks.calls.sequences import Members
from graders.course.calls import CONSTRUCTOR, Class
from graders.values import kind_name, steps, wire
from graders.values.generator import Generator

_TRIALS, _CONSTRUCTIONS = 12, 120
_STEPS = 50_000


class Conduct(Struct):
    void: set[str] = field(default_factory=set)
    """The methods that return nothing."""
    printers: set[str] = field(default_factory=set)
    """Those whose printing counts."""
    result_kinds: dict[str, set[str]] = field(default_factory=dict)
    """What each member gives in the examples."""
    looks: dict[str, list[str]] = field(default_factory=dict)
    """See `Suite.looks`."""


def learn(
    reference: Reference, entry: Class, members: Members, shown: list[Observed], random: Generator
) -> Conduct:
    """It also tells `members` which of them only look or make an object, and how to build one."""
    conduct = Conduct(printers={*entry.methods} if entry.prints else set())
    if entry.raises:
        _learn_constructor(reference, members, random)
    drafts = _trials(entry, members, random)
    studied = natures.study(reference.program, [[line.step for line in d] for d in drafts])
    _learn_from_examples(conduct, members.name, shown)
    conduct.result_kinds |= {attribute: {"None"} for attribute in entry.attributes}
    for member in entry.methods:
        _learn_method(conduct, members, member, studied.get((members.name, member)))
    if entry.prints is False:
        conduct.printers.clear()
    classes = reference.program.exercise.spec.classes
    conduct.looks = {
        kind: [natures.look_at(f".{attribute}") for attribute in other.attributes]
        for kind, other in classes.items()
        if other.attributes
    }
    results = [f"{members.name}.{member}" for member in entry.methods]
    conduct.looks |= natures.looks_for(reference, result_looks.makers(reference, results))
    conduct.looks[members.name] = [*map(natures.look_at, members.probes)]
    return conduct


def _trials(entry: Class, members: Members, random: Generator) -> list[list[sequences.Line]]:
    """Where the spec fixes the `steps`, any other order may never end."""
    if not entry.methods:
        return []
    if not entry.steps:
        return [sequences.sequence(members, random, sequences.MAX_ACTIONS) for _ in range(_TRIALS)]
    others = [method for method in entry.methods if method not in entry.steps]
    return sequences.in_order(members, random, (*entry.steps, *others), _TRIALS)


def _learn_method(
    conduct: Conduct, members: Members, member: str, nature: natures.Nature | None
) -> None:
    is_alone = not members.inputs[member].domains
    if not nature or not nature.gives:
        conduct.void.add(member)
        conduct.printers |= {member} if is_alone and nature and not nature.changes else set()
    elif is_alone and nature.only_looks:
        members.probes.append(member)
    members.makers |= {member} if nature and nature.makes else set()


def _learn_from_examples(conduct: Conduct, name: str, shown: list[Observed]) -> None:
    for example in shown:
        for sighting in example.direct(name):
            member = sighting.call.name.partition(".")[2]
            step, result = example.example.steps[sighting.line], example.results[sighting.line]
            if result.printed and not (step.source.startswith("print(") or step.typed):
                conduct.printers.add(member)
            if not result.error and not re.match(r"\w+ =[^=]|assert |print\(", step.source):
                kind = kind_name(wire.decode(result.value[0]))
                conduct.result_kinds.setdefault(member, set()).add(kind)


def _learn_constructor(reference: Reference, members: Members, random: Generator) -> None:
    """If it refuses much of its domain, most sequences would end on their first line."""
    overloads = [members.inputs[key] for key in members.overloads(CONSTRUCTOR)]
    calls = [
        call
        for inputs in overloads
        for call in inputs.random(random, _CONSTRUCTIONS // len(overloads))
        if not inputs.traits(call) and sequences.ANOTHER not in call.arguments
    ]
    lines = [[steps.encode(steps.Step(structs.replace(c, name=members.name)))] for c in calls]
    outcomes = requests.perform(reference.program, lines, _STEPS) if lines else []
    sound = [call for call, own in zip(calls, outcomes, strict=True) if not own[0].error]
    members.buildable = sound if len(sound) < 0.8 * len(calls) else []
