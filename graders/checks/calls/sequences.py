"""A class's cases: its examples, and generated uses of several of its objects at once."""

import re
import zlib
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from msgspec import Struct, field, structs

from graders.checks.calls import asking, members, observing, scripts
from graders.checks.calls.guests import Guests
from graders.checks.calls.inputs import Inputs, Shape, shape_of
from graders.checks.calls.observing import Observed
from graders.checks.calls.screening import BrokenSolution, Site, is_required, site_of
from graders.checks.calls.scripts import Line, Script
from graders.course.calls import CONSTRUCTOR, Class, listed
from graders.languages.routines import Parameter, Routines, reached
from graders.running.program import Program
from graders.values import Instance, Made, Source, mapped, showing, wire
from graders.values.comparing import is_comparable
from graders.values.generating import Generator

_SEQUENCES, _MAX_ACTIONS, _MAX_OBJECTS = 120, 14, 3
_STEPS = 50_000
_REPAIRS = 5
_MOSTLY = 0.8
ANOTHER = "self"
"""The domain of an argument that is another object of the class."""


class Uses(Struct, kw_only=True):
    name: str
    fields: asking.Fields = field(default_factory=dict)
    examples: list[Script] = field(default_factory=list)
    sequences: list[Script] = field(default_factory=list)
    """The shortest first."""
    sites: list[Site] = field(default_factory=list)
    is_repeatable: bool = True


class Planner:
    """Writes sequences, and keeps only the lines that the solution accepts."""

    def __init__(
        self,
        solution: Program,
        routines: Routines,
        name: str,
        spec: Class,
        observed: list[Observed],
    ) -> None:
        self._solution, self._spec, self._routines = solution, spec, routines
        self._stem = re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
        self._constants = [c for routine in reached(routines, name) for c in routine.constants]
        self.uses = Uses(name=name)
        explicit = (
            observing.observe(solution, observing.explicit_calls(spec.calls)) if spec.calls else []
        )
        self._shown = [example for example in observed if example.direct(name)]
        self._explicit = explicit
        self._seen: dict[str, list[Made]] = {}
        for sighting in (s for example in self._shown + explicit for s in example.direct(name)):
            member = sighting.call.name.partition(".")[2]
            call = mapped_arguments(structs.replace(sighting.call, name=member), name)
            self._seen.setdefault(member, []).append(call)
        arguments = {CONSTRUCTOR: spec.arguments, **spec.methods}
        arguments |= {f"{attribute}=": (domain,) for attribute, domain in spec.settable.items()}
        self.inputs = {member: self._inputs(member, given) for member, given in arguments.items()}
        self._probes = {attribute: f"{{}}.{attribute}" for attribute in spec.attributes}
        self._guests = Guests(name, solution.exercise.spec.classes, self._shown)
        self.failing: set[str] = set()
        """The members on which the solution has failed unasked."""
        self._buildable: list[Made] = []
        self._void: set[str] = set()
        self._makers: set[str] = set()
        self._printers = set(spec.methods) if spec.prints else set()

    def _inputs(self, member: str, arguments: Any) -> Inputs:
        routine = self._routines.get(f"{self.uses.name}.{member}")
        parameters = routine.parameters if routine else []
        if (
            member.endswith("=")
            or member == "__hash__"
            or (not routine and member in members.SPECIAL)
        ):
            parameters = [Parameter(f"x{index}") for index in range(len(arguments))]
            arguments = tuple(arguments.values()) if isinstance(arguments, dict) else arguments
        another = f"`{ANOTHER}`"
        texts = arguments.values() if isinstance(arguments, dict) else arguments
        texts = [re.sub(rf"(^|\| *){ANOTHER}(?= *\||$)", rf"\1{another}", text) for text in texts]
        given = (
            dict(zip(arguments, texts, strict=True))
            if isinstance(arguments, dict)
            else tuple(texts)
        )
        assumed = [a for a in listed(self._spec.assume) if a.startswith(f"{member}:")]
        assumed = [a.partition(":")[2].strip() for a in assumed]
        shapes: list[Shape] = [shape_of(parameters, call) for call in self._seen.get(member, ())]
        return Inputs(member, parameters, given, assumed, shapes)

    def plan(self, seed: int) -> Uses:
        uses = self.uses
        generator = Generator(zlib.crc32(f"{seed}:{uses.name}".encode()), self._constants)
        for example in self._shown + self._explicit:
            for step, result in zip(example.example.steps, example.results, strict=False):
                if result.error and not asking.is_exception(result.error):
                    raise BrokenSolution(result.error, step.source)
                uses.sites += [site_of(result.error)] if result.error else []
        self._learn_constructor(generator)
        self._learn_members(generator)
        uses.fields = {**self._guests.fields, uses.name: list(self._probes.values())}
        drafts = [
            self._sequence(generator, 1 + number * _MAX_ACTIONS // _SEQUENCES)
            for number in range(_SEQUENCES)
        ]
        given = [
            scripts.from_example(example, self._is_void) for example in self._shown + self._explicit
        ]
        answered = scripts.answered(self._solution, given, uses.fields) if given else []
        sequences = answered[len(self._shown) :] + self.accepted(drafts)
        uses.sequences = sorted(
            {tuple(line.source for line in s): s for s in sequences}.values(), key=len
        )
        uses.examples = answered[: len(self._shown)] or uses.sequences[-1:]
        sample = uses.examples + uses.sequences[-10:]
        again = asking.perform(
            self._solution,
            [["import random; random.seed(1)", *(line.source for line in s)] for s in sample],
            fields=uses.fields,
        )
        uses.is_repeatable = all(
            line.expected.value == result.value
            for script, results in zip(sample, again, strict=True)
            for line, result in zip(script, results[1:], strict=False)
        )
        for script in uses.examples + uses.sequences:
            script[:] = [
                structs.replace(line, expected=scripts.without_evidence(line.expected))
                for line in script
            ]
        return uses

    def accepted(self, drafts: Sequence[Script], repairs: int = _REPAIRS) -> list[Script]:
        """With the solution's outcomes, and without the lines on which it fails unasked."""
        done = []
        for _ in range(repairs):
            answered = (
                scripts.answered(self._solution, drafts, self.uses.fields, _STEPS) if drafts else []
            )
            kept = [[line for line in script if self._is_fair(line)] for script in answered]
            done += [k for k, draft in zip(kept, drafts, strict=True) if len(k) == len(draft)]
            drafts = [k for k, draft in zip(kept, drafts, strict=True) if 0 < len(k) < len(draft)]
        return done

    def _is_fair(self, line: Line) -> bool:
        if error := line.expected.error:
            if is_required(error, self.uses.sites, listed(self._spec.raises), self._solution):
                return True
            self.failing |= {line.member} if error.places else set()
            return False
        return is_comparable(wire.decode(line.expected.value))

    def _is_void(self, called: str) -> bool:
        """What another class or a function returns is left to its own checks."""
        owner, _, member = called.partition(".")
        return owner != self.uses.name or member in self._void

    def _learn_constructor(self, generator: Generator) -> None:
        """If it refuses much of its domain, most sequences would end on their first line."""
        calls: list[Made] = []
        for _ in range(_SEQUENCES if self._spec.raises else 0):
            generator.start_case()
            calls += filter(None, [self.inputs[CONSTRUCTOR].draw(generator)])
        sources = [[showing.source(structs.replace(c, name=self.uses.name))] for c in calls]
        results = asking.perform(self._solution, sources, _STEPS) if sources else []
        sound = [call for call, own in zip(calls, results, strict=True) if not own[0].error]
        self._buildable = sound if len(sound) < _MOSTLY * len(calls) else []

    def _learn_members(self, generator: Generator) -> None:
        """By a few trial runs: which return nothing, which make an object, which only look."""
        drafts = [self._sequence(generator, _MAX_ACTIONS) for _ in range(12)]
        state = f"[v for k, v in globals().items() if k.rstrip('123456789') == {self._stem!r}]"
        sources = [[part for line in script for part in (line.source, state)] for script in drafts]
        outcomes = asking.perform(self._solution, sources, _STEPS, private=True)
        changers, givers, tried = set(), set(), set()
        for script, results in zip(drafts, outcomes, strict=True):
            steps = zip(script[1:], results[1::2], results[2::2], results[3::2], strict=False)
            for line, before, result, after in (
                s for s in steps if not (s[0].is_probe or s[2].error)
            ):
                value = wire.decode(result.value)
                tried.add(line.member)
                changers |= {line.member} if before.value != after.value else set()
                givers |= {line.member} if value is not None else set()
                if isinstance(value, Instance) and value.kind == self.uses.name:
                    self._makers.add(line.member)
        for example in self._shown:
            printing = [number for number, result in enumerate(example.results) if result.printed]
            texts = [step.source for step in example.example.steps]
            for sighting in example.direct(self.uses.name):
                if sighting.line in printing and not texts[sighting.line].startswith("print("):
                    self._printers.add(sighting.call.name.partition(".")[2])
        for member in self._spec.methods:
            is_alone = member in tried and not self.inputs[member].domains
            if member not in givers:
                self._void.add(member)
                self._printers |= {member} if is_alone and member not in changers else set()
            elif is_alone and member not in changers | self._makers:
                self._probes[member] = members.use("{}", Made(member, ()))
        if self._spec.prints is False:
            self._printers.clear()

    def _sequence(self, generator: Generator, length: int) -> Script:
        random = generator.random
        generator.start_case(is_dense=random.random() < 0.6)
        actions = [m for m in self.inputs if m != CONSTRUCTOR and m not in self._probes]
        # Leaning on a few members reaches states that an even mix seldom does.
        weights = [random.choice((1, 1, 4)) for _ in actions]
        # Nor does it fill an object up and then drain it, as a run of one member after another does.
        run_length, most = random.choice((1, 1, 2, 3, 5)), random.choice((1, 2, 2, _MAX_OBJECTS))
        chosen = (
            [m for m in random.choices(actions, weights, k=length + 1) for _ in range(run_length)]
            if actions
            else []
        )
        if any(ANOTHER in repr(self.inputs[member].domains) for member in actions):
            most = max(most, 2)
        if run_length > 1 and (fillers := [m for m in actions if self.inputs[m].domains]):
            chosen[: run_length + 1] = [random.choice(fillers)] * (run_length + 1)
        script: Script = []
        objects: list[str] = []
        made: list[Made] = []
        guests: dict[str, list[str]] = {}
        target = ""
        for step in range(length + 1):
            is_new = (
                not objects
                or (not actions and len(objects) < _MAX_OBJECTS)
                or (len(objects) < most and random.random() < 0.5 / step)
            )
            if not (is_new or actions):
                break
            member = CONSTRUCTOR if is_new else chosen[step]
            call = self._construction(generator, made) if is_new else self._draw(generator, member)
            if not call:
                continue
            fresh = f"{self._stem}{len(objects) + 1}"
            stays = target in objects and random.random() < 0.6
            target = fresh if is_new else target if stays else random.choice(objects)
            call = _meeting(
                call, [*objects, *(name for name in objects * 3 if name != target)], random
            )
            call, before, after = self._guests.seat(call, member.rstrip("="), guests, random)
            script += before
            if is_new:
                made += [] if before or after else [call]
                source = showing.source(structs.replace(call, name=self.uses.name))
            else:
                source = members.use(target, call)
            watched = {target, *random.sample(objects, min(len(objects), 1))}
            watched |= {part.text for part in call.arguments if isinstance(part, Source)} & {
                *objects
            }
            if is_new or (
                member in self._makers
                and len(objects) <= _MAX_OBJECTS
                and "=" not in source.split("(")[0]
            ):
                source = f"{fresh} = {source}"
                objects.append(fresh)
                watched.add(fresh)
            script.append(
                Line(
                    source,
                    member.rstrip("="),
                    False,
                    member in self._void,
                    member in self._printers,
                )
            )
            if fresh in objects and not is_new:
                # Or a missing result would be laid on whatever looks at it first.
                script.append(Line(f"{fresh} is None", member, is_probe=True))
            script += [*self._looks(sorted(watched)), *after]
        return script

    def _construction(self, generator: Generator, made: list[Made]) -> Made | None:
        """Objects that are equal, or all but equal, are the hard case for whatever compares them."""
        random, roll = generator.random, generator.random.random()
        if made and roll < 0.2:
            return random.choice(made)
        if made and roll < 0.55:
            inputs, model = self.inputs[CONSTRUCTOR], random.choice(made)
            twins = (inputs.near(generator, model) for _ in range(10))
            return next(filter(inputs.holds, twins), model)
        if self._buildable and random.random() < _MOSTLY:
            return random.choice(self._buildable)
        return self._draw(generator, CONSTRUCTOR)

    def _draw(self, generator: Generator, member: str) -> Made | None:
        seen = self._seen.get(member, [])
        if seen and generator.random.random() < (
            0.5 if member == CONSTRUCTOR and len(seen) == 1 else 0.15
        ):
            return generator.random.choice(seen)
        draws = (self.inputs[member].draw(generator, seen) for _ in range(10))
        return next(filter(None, draws), None)

    def _looks(self, variables: list[str]) -> Iterator[Line]:
        for variable in variables:
            for member, template in self._probes.items():
                yield Line(template.format(variable), member, is_probe=True)


def _meeting(call: Made, objects: list[str], random: Random) -> Made:
    """With one of these objects in place of each `self`."""
    met: Made = mapped(
        call, lambda v: Source(random.choice(objects)) if v == Source(ANOTHER) and objects else v
    )
    return met


def mapped_arguments(call: Made, name: str) -> Made:
    """With each object of the class itself replaced by `self`."""

    def replaced(value: Any) -> Any:
        kind = value.name if isinstance(value, Made) else getattr(value, "kind", "")
        return Source(ANOTHER) if kind == name else value

    if call.name == CONSTRUCTOR:
        return call
    keywords = tuple((key, replaced(value)) for key, value in call.keywords)
    return Made(call.name, tuple(map(replaced, call.arguments)), keywords)
