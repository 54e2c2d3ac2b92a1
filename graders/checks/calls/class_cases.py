"""A class's cases: its examples and generated uses of its objects, with the solution's outcomes."""

import ast
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from graders.checks.calls import natures, requests, scripts, sequences
from graders.checks.calls.examples import Observed, Sighting
from graders.checks.calls.exceptions import Exceptions, is_deliberate
from graders.checks.calls.guests import Guests
from graders.checks.calls.inputs import Inputs
from graders.checks.calls.kinds import of_step
from graders.checks.calls.parameters import bind, with_defaults
from graders.checks.calls.reference import Reference
from graders.checks.calls.scripts import Script
from graders.checks.calls.sequences import ANOTHER, Line, Members
from graders.checks.subject import ORDERS
from graders.course.calls import CONSTRUCTOR, Arguments, Class, listed
from graders.languages.python.literals import SPECIAL
from graders.languages.routines import Parameter, draws_at_random
from graders.oracle.frozen import Case, Suite
from graders.running.events import Failure, Result
from graders.running.program import OutOfPatience
from graders.values import (
    Earlier,
    Instance,
    Made,
    Value,
    Variable,
    kind_name,
    parts,
    rebuilt,
    steps,
    wire,
)
from graders.values.comparing import is_comparable
from graders.values.generating import Generator
from graders.values.steps import Step

_SEQUENCES, _MAX_ACTIONS, _BOLD = 120, 14, 70
_STEPS = 50_000
_REPAIRS = 5
_RESULT = "result"


class ClassCases:
    def __init__(self, reference: Reference, key: str, entry: Class) -> None:
        name = entry.name or key
        self._reference, self._solution = reference, reference.program
        self.name, self._entry = name, entry
        self._draws = draws_at_random(reference.routines, name)
        self._shown = [example for example in reference.examples if example.direct(name)]
        self._written = reference.observe(listed(entry.calls))
        failures = [*self._failures(self._shown + self._written)]
        self._exceptions = Exceptions(self._solution, listed(entry.raises), failures)
        inputs = {member: self._inputs(member, given) for member, given in entry.domains.items()}
        probes = [f".{attribute}" for attribute in entry.attributes]
        self.members = Members(name, inputs, Guests(name, self._shown), probes)
        self._is_vouched = not (
            entry.unsure or (entry.ask and (self._draws or not self._is_written))
        )
        self._void: set[str] = set()
        self._printers = {*entry.methods} if entry.prints else set()
        self._looks: dict[str, list[str]] = {}
        self._result_kinds: dict[str, set[str]] = {}
        with reference.exploring():
            self._learn(self._generator("learning"))

    @property
    def _is_written(self) -> bool:
        inputs = self.members.inputs.values()
        return any(one.is_written for one in inputs) and not any(one.learnt for one in inputs)

    def suite(self, seed: object) -> Suite:
        examples = self._given(self._shown, is_example=True)
        with self._reference.exploring():
            generated = self._given(self._written) + self.drawn(seed) + self._found()
        distinct = {repr(scripts.inputs_of([script])): script for script in generated}
        generated = sorted(distinct.values(), key=len)
        if not (examples or self._entry.ask):
            examples = [
                [structs.replace(case, is_example=True) for case in s] for s in generated[-1:]
            ]
        suite = Suite(
            scripts=examples + generated,
            looks=self._looks,
            draws=self._draws,
            is_repeatable=self._is_repeatable(examples + generated[-10:]),
            open_orders=ORDERS if self._entry.ask else (),
        )
        return self._reference.with_signatures(suite, self.name)

    def can_use(self, member: str) -> bool:
        inputs = self.members.inputs[member]
        return inputs.can_generate or bool(inputs.models)

    def obstacle(self) -> str:
        """Why it cannot be graded, as a key of the catalogue's `left-out`. Empty if it can."""
        if not self.can_use(CONSTRUCTOR):
            return "no-example"
        generator = self._generator("trial")
        drafts = [sequences.sequence(self.members, generator, _MAX_ACTIONS) for _ in range(8)]
        with self._reference.exploring():
            sample = self._given(self._shown) + self.accepted([*map(self._script, drafts)])
        return "" if self._is_repeatable(sample) else "unrepeatable"

    def drawn(self, seed: object) -> list[Script]:
        generator = self._generator(seed)
        count, order = self._entry.sequences, self._entry.steps
        if order:
            tame = sequences.in_order(self.members, generator, order, count)
        else:
            lengths = (1 + number * _MAX_ACTIONS // count for number in range(count))
            tame = [sequences.sequence(self.members, generator, length) for length in lengths]
        found = self.accepted([*map(self._script, tame)], allows_traits=False)
        if not self._entry.ask:
            return found
        bold = [
            sequences.sequence(self.members, generator, generator.random.randint(0, 3), call)
            for call in self._bold_calls(generator)
        ]
        # Unrepaired, these show what the solution does with calls that it refuses or ignores.
        unrepaired = self.accepted([*map(self._script, bold + tame[: _SEQUENCES // 4])])
        return found + unrepaired + self._with_results_emptied(found)

    def _with_results_emptied(self, found: list[Script]) -> list[Script]:
        """A look may hand out the object's own list, where the solution hands out a copy."""
        drafts: dict[str, Script] = {}
        for script in found:
            for at, case in enumerate(script):
                is_new = case.part in self._entry.methods and case.part not in drafts
                if is_new and case.is_probe and _is_filled(case):
                    keep = structs.replace(steps.decode(case.input), into=_RESULT)
                    both = keep, Step(Made("clear", ()), on=_RESULT)
                    emptying = [Case(steps.encode(step), part=case.part) for step in both]
                    drafts[case.part] = [*script[:at], *emptying, case]
        return [s for s in self.accepted([*drafts.values()], repairs=1) if _is_filled(s[-1])]

    def _bold_calls(self, generator: Generator) -> list[Made]:
        learnt = [inputs for inputs in self.members.inputs.values() if inputs.learnt]
        any_type, each = self._reference.tests_types(self.name), _BOLD // max(len(learnt), 1)
        return [call for inputs in learnt for call in inputs.bold(generator, each, any_type)]

    def named(self, texts: Iterable[str]) -> list[Script]:
        """Inputs that an answer names, but that are not among the cases."""
        given = self._given(self._reference.observe(texts))
        return [[structs.replace(case, standing="likely") for case in script] for script in given]

    def accepted(
        self, drafts: Sequence[Script], allows_traits: bool = True, repairs: int = _REPAIRS
    ) -> list[Script]:
        """With the solution's outcomes, and without the steps on which it fails unasked."""
        done: list[Script] = []
        with suppress(OutOfPatience):
            for _ in range(repairs):
                drafts = [draft for draft in drafts if draft]
                answered = zip(drafts, self._perform(drafts, _STEPS), strict=True)
                kept = [
                    [*self._fair(*pair, allows_traits and self._entry.ask)] for pair in answered
                ]
                done += [k for k, draft in zip(kept, drafts, strict=True) if len(k) == len(draft)]
                drafts = [k for k, draft in zip(kept, drafts, strict=True) if len(k) < len(draft)]
        return done

    def _fair(self, script: Script, results: list[Result], allows_traits: bool) -> Iterator[Case]:
        """A step has its own traits, and those of the actions before it."""
        inherited: tuple[str, ...] = ()
        for case, result in zip(script, results, strict=False):
            own = self._traits(case, result)
            if own is None or (own and not allows_traits) or self._is_waived(case, result):
                continue
            traits = tuple(sorted({*inherited, *own}))
            inherited = inherited if case.is_probe else traits
            yield structs.replace(
                case,
                expected=scripts.expected(result),
                traits=traits,
                standing="vouched" if self._is_vouched else "likely",
            )

    def _traits(self, case: Case, result: Result) -> tuple[str, ...] | None:
        """None for a step that cannot be a case."""
        traits: tuple[str, ...] = ()
        if _RESULT in (case.input.get("on"), case.input.get("into")):
            return None if result.error else (f"{case.part}(): shared",)
        if self._entry.ask and (call := self.call_in(case)):
            owner = self.name if case.part == CONSTRUCTOR else case.part
            traits = self.members.inputs[call.name].traits(call, f"{owner}.")
        if failure := result.error:
            if self._exceptions.is_required(failure):
                return traits
            raised = f"{case.part}(): raises {failure.kind}"
            return (*traits, raised) if is_deliberate(failure, self._solution) else None
        if result.unread or not is_comparable(value := wire.decode(result.value)):
            return None
        is_odd = value is None and self._entry.ask and not case.is_free
        shown = self._result_kinds.get(case.part, ())
        return (*traits, f"{case.part}(): gives None") if is_odd and "None" not in shown else traits

    def call_in(self, case: Case) -> Made | None:
        """The call of a member that a step makes, as the member's inputs know it."""
        step = steps.decode(case.input)
        if case.is_probe or not isinstance(call := step.call, Made):
            return None
        member = call.name if step.on else CONSTRUCTOR if call.name == self.name else ""
        inputs = self.members.inputs.get(member)
        if not inputs:
            return None
        shown = bind(inputs.parameters, inputs.models[0]) if inputs.models else None
        stand_ins = [*(shown or {}).values(), *[ANOTHER] * len(parts(call))]
        given = [
            stand_ins[at] if isinstance(p, Variable) else p for at, p in enumerate(parts(call))
        ]
        return rebuilt(structs.replace(call, name=member), given)

    def _is_waived(self, case: Case, result: Result) -> bool:
        waived = self._solution.exercise.waived
        return bool(waived) and not of_step(self.name, case, bool(result.error)).isdisjoint(waived)

    def _script(self, lines: list[Line]) -> Script:
        return [
            Case(
                steps.encode(line.step),
                part=line.member,
                is_probe=line.is_probe,
                is_free=line.member in self._void and not line.is_probe and not line.step.into,
                prints=line.member in self._printers and not line.is_probe,
            )
            for line in lines
        ]

    def _given(self, observed: list[Observed], is_example: bool = False) -> list[Script]:
        drafts = [scripts.from_example(example, self._is_void) for example in observed]
        standing = "likely" if self._draws and self._entry.ask else "vouched"
        return [
            [
                structs.replace(
                    case,
                    expected=scripts.expected(result),
                    is_example=is_example,
                    standing=standing,
                )
                for case, result in zip(draft, results, strict=False)
            ]
            for draft, results in zip(drafts, self._perform(drafts), strict=True)
        ]

    def _found(self) -> list[Script]:
        own = [example for example in self._reference.found if example.direct(self.name)]
        drafts = [scripts.from_example(example, self._is_void) for example in own]
        return self.accepted(drafts, allows_traits=False, repairs=1)

    def _is_void(self, called: str) -> bool:
        """What another class, a function or a method that is not graded returns is left alone."""
        owner, _, member = called.partition(".")
        return owner != self.name or member in self._void or member not in self._entry.domains

    def _perform(
        self, drafts: Sequence[Script], most: int | None = None, seed: int = 0
    ) -> list[list[Result]]:
        options = {"fields": self._looks, "draws": self._draws, "seed": seed}
        return (
            requests.perform(self._solution, scripts.inputs_of(drafts), most, **options)
            if drafts
            else []
        )

    def _is_repeatable(self, sample: list[Script]) -> bool:
        again = zip(sample, self._perform(sample, seed=1), strict=True)
        pairs = (pair for script, results in again for pair in zip(script, results, strict=False))
        return all(case.expected.value == result.value for case, result in pairs)

    def _generator(self, seed: object) -> Generator:
        seeded = zlib.crc32(f"{seed}:{self.name}".encode())
        models = [model for inputs in self.members.inputs.values() for model in inputs.models]
        return Generator(seeded, self._reference.constants(self.name), models)

    def _failures(self, observed: list[Observed]) -> Iterator[Failure]:
        for example in observed:
            for step, result in zip(example.example.steps, example.results, strict=False):
                if result.error and not requests.is_exception(result.error):
                    raise self._reference.broken(result.error, step.source)
                yield from [result.error] if result.error else []

    def _inputs(self, member: str, arguments: Arguments) -> Inputs:
        models = self._models(member)
        routine = self._reference.routines.get(f"{self.name}.{member}")
        parameters = routine.parameters if routine else []
        if member.endswith("=") or member == "__hash__" or (not routine and member in SPECIAL):
            count = len(arguments) or (len(models[0].arguments) if models else member == "__hash__")
            parameters = [Parameter(f"x{index}") for index in range(count)]
            arguments = tuple(arguments.values()) if isinstance(arguments, dict) else arguments
        if self._entry.ask and not (models or arguments):
            models = self._borrowed(member, parameters)
        prefix = f"{member}:"
        assumed = [
            a.removeprefix(prefix).strip()
            for a in listed(self._entry.assume)
            if a.startswith(prefix)
        ]
        return Inputs(
            member,
            parameters,
            _with_another(arguments),
            models,
            assumptions=assumed,
            constants=self._reference.constants(self.name) if self._entry.ask else None,
            draws=self._draws
            and bool(routine)
            and draws_at_random(self._reference.routines, f"{self.name}.{member}"),
        )

    def _models(self, member: str) -> list[Made]:
        """Its calls in the examples. With none, those of a parent or a child class will do."""
        observed = self._reference.examples + self._written
        sightings = (s for example in observed for s in example.sightings if not s.is_nested)
        calls = [s.call for s in sightings if s.call.name.partition(".")[2] == member]
        own = [call for call in calls if call.name.startswith(f"{self.name}.")]
        calls = own or (calls if member != CONSTRUCTOR else [])
        calls = [self._with_self(structs.replace(call, name=member)) for call in calls]
        calls += _assignments(observed, member) if member.endswith("=") else []
        usable = (call for call in calls if Sighting(call, 0).can_be_repeated)
        return with_defaults(
            [*{repr(call): call for call in usable}.values()], self._reference.constructor
        )

    def _with_self(self, call: Made) -> Made:
        def replaced(value: Value) -> Value:
            is_own = isinstance(value, Made | Instance | Earlier) and kind_name(value) == self.name
            return ANOTHER if is_own and call.name != CONSTRUCTOR else value

        return rebuilt(call, [*map(replaced, parts(call))])

    def _borrowed(self, member: str, parameters: list[Parameter]) -> list[Made]:
        """For a method with no example: what a parameter of the same name is given elsewhere."""
        known: dict[str, list[Value]] = {}
        for other in self._entry.domains.keys() - {member}:
            routine = self._reference.routines.get(f"{self.name}.{other}")
            for call in self._models(other) if routine else ():
                for name, value in (
                    bind(routine.parameters if routine else [], call) or {}
                ).items():
                    known.setdefault(name, []).append(value)
        required = [p for p in parameters if p.default is None and not p.name.startswith("*")]
        is_binary = SPECIAL.get(member, "").startswith(("{it} ", "len({{"))
        columns = [
            [ANOTHER]
            if is_binary or self.name in p.hint
            else sorted(known.get(p.name, []), key=repr)
            for p in required
        ]
        return [Made(member, row) for row in zip(*columns, strict=False)]

    def _learn(self, generator: Generator) -> None:
        """By a few trial runs: which members return nothing, make an object, or only look."""
        members = self.members
        if self._entry.raises:
            self._learn_constructor(generator)
        drafts = [sequences.sequence(members, generator, _MAX_ACTIONS) for _ in range(12)]
        studied = natures.study(self._solution, [[line.step for line in draft] for draft in drafts])
        self._learn_from_examples()
        for member in self._entry.methods:
            nature = studied.get((self.name, member))
            is_alone = bool(nature) and not members.inputs[member].domains
            if not nature or not nature.gives:
                self._void.add(member)
                self._printers |= {member} if is_alone and nature and not nature.changes else set()
            elif is_alone and nature.only_looks:
                members.probes.append(member)
            members.makers |= {member} if nature and nature.makes else set()
        if self._entry.prints is False:
            self._printers.clear()
        classes = self._solution.exercise.spec.classes
        self._looks = {
            kind: [natures.look_at(f".{attribute}") for attribute in entry.attributes]
            for kind, entry in classes.items()
            if entry.attributes
        } | {self.name: [*map(natures.look_at, members.probes)]}

    def _learn_from_examples(self) -> None:
        for example in self._shown:
            for sighting in example.direct(self.name):
                member = sighting.call.name.partition(".")[2]
                step, result = example.example.steps[sighting.line], example.results[sighting.line]
                if result.printed and not (step.source.startswith("print(") or step.typed):
                    self._printers.add(member)
                if not result.error and not re.match(r"\w+ =[^=]|assert |print\(", step.source):
                    kind = kind_name(wire.decode(result.value[0]))
                    self._result_kinds.setdefault(member, set()).add(kind)
        for attribute in self._entry.attributes:
            self._result_kinds[attribute] = {"None"}

    def _learn_constructor(self, generator: Generator) -> None:
        """If it refuses much of its domain, most sequences would end on their first line."""
        calls = [*self.members.inputs[CONSTRUCTOR].random(generator, _SEQUENCES)]
        calls = [call for call in calls if not self.members.inputs[CONSTRUCTOR].traits(call)]
        lines = [Line(Step(structs.replace(call, name=self.name)), CONSTRUCTOR) for call in calls]
        outcomes = self._perform([self._script([line]) for line in lines], _STEPS)
        sound = [call for call, own in zip(calls, outcomes, strict=True) if not own[0].error]
        self.members.buildable = sound if len(sound) < 0.8 * len(calls) else []


def _is_filled(case: Case) -> bool:
    value = wire.decode(case.expected.value)
    return isinstance(value, list | dict | set) and bool(value)


def _with_another(arguments: Arguments) -> Arguments:
    """`self` is a tree again in the notation of domains, but here it is another object."""

    def replaced(text: str) -> str:
        return re.sub(r"(^|\| *)self(?= *\||$)", r"\1`self`", text)

    if isinstance(arguments, dict):
        return {name: replaced(text) for name, text in arguments.items()}
    return tuple(map(replaced, arguments))


def _assignments(observed: list[Observed], member: str) -> list[Made]:
    found = []
    for step in (step for example in observed for step in example.example.steps):
        with suppress(ValueError, SyntaxError):
            if assigned := re.fullmatch(rf"[\w.]+\.{member[:-1]} ?=([^=].*?);?", step.source):
                found.append(Made(member, (ast.literal_eval(assigned[1].strip()),)))
    return found
