"""A class's cases: its examples and generated uses of its objects, with the solution's outcomes."""

import zlib
from collections.abc import Iterable, Sequence

from msgspec import structs

from graders.checks.calls import conduct, scripts, sequences
from graders.checks.calls.bold import bold_calls
from graders.checks.calls.class_inputs import ClassInputs
from graders.checks.calls.class_outcomes import RESULT, Outcomes
from graders.checks.calls.guests import Guests
from graders.checks.calls.reference import Reference
from graders.checks.calls.scripts import Script
from graders.checks.calls.sequences import MAX_ACTIONS, Line, Members
from graders.checks.subject import ORDERS
from graders.course.calls import CONSTRUCTOR, Class, listed
from graders.oracle.frozen import Case, Suite
from graders.values import Made, steps, wire
from graders.values.generator import Generator
from graders.values.steps import Step

_BOLD, _UNREPAIRED = 70, 30
_STRANGERS = (None, "text")
"""For an `equals`, which takes any object."""


class ClassCases:
    def __init__(self, reference: Reference, key: str, entry: Class) -> None:
        self.name = name = entry.name or key
        self._reference, self._entry = reference, entry
        self._shown = [example for example in reference.examples if example.direct(name)]
        self._written = reference.observe(listed(entry.calls))
        inputs = ClassInputs(reference, name, entry, reference.examples + self._written).by_member()
        probes = [f".{attribute}" for attribute in entry.attributes]
        self.members = Members(name, inputs, Guests(name, self._shown), probes)
        with reference.exploring():
            generator = self._generator("learning")
            self._conduct = conduct.learn(reference, entry, self.members, self._shown, generator)
        observed = self._shown + self._written
        self.outcomes = Outcomes(reference, entry, self.members, self._conduct, observed)

    def suite(self, seed: object) -> Suite:
        examples = self.outcomes.given(self._shown, is_example=True)
        with self._reference.exploring():
            generated = self.outcomes.given(self._written) + self.drawn(seed) + self._found()
        distinct = {repr(scripts.inputs_of([script])): script for script in generated}
        generated = sorted(distinct.values(), key=len)
        if not (examples or self._entry.ask):
            examples = [
                [structs.replace(case, is_example=True) for case in s] for s in generated[-1:]
            ]
        suite = Suite(
            scripts=examples + generated,
            looks=self._conduct.looks,
            draws=self.outcomes.draws,
            is_repeatable=self.outcomes.are_repeatable(examples + generated[-10:]),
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
        drafts = [sequences.sequence(self.members, generator, MAX_ACTIONS) for _ in range(8)]
        with self._reference.exploring():
            sample = self.outcomes.given(self._shown) + self._accepted(drafts)
        return "" if self.outcomes.are_repeatable(sample) else "unrepeatable"

    def drawn(self, seed: object) -> list[Script]:
        generator = self._generator(seed)
        count, order = self._entry.sequences, self._entry.steps
        if order:
            tame = sequences.in_order(self.members, generator, order, count)
        else:
            lengths = (1 + number * MAX_ACTIONS // count for number in range(count))
            tame = [sequences.sequence(self.members, generator, length) for length in lengths]
        found = self._accepted(tame, allows_traits=False)
        if not self._entry.ask:
            return found
        bold = [
            sequences.sequence(self.members, generator, generator.random.randint(0, 3), call)
            for call in self._bold_calls(generator)
        ]
        # Unrepaired, these show what the solution does with calls that it refuses or ignores.
        unrepaired = self._accepted(bold + tame[:_UNREPAIRED])
        return found + unrepaired + self._with_results_emptied(found)

    def performed(self, rows: Iterable[Sequence[Made]]) -> list[Script]:
        """Each row is a call of the constructor, and then of methods, on one object."""
        drafts = sequences.on_one_object(self.members, self._generator("rows"), rows)
        return self._accepted(drafts, allows_traits=False)

    def named(self, texts: Iterable[str]) -> list[Script]:
        """Inputs that an answer names, but that are not among the cases."""
        given = self.outcomes.given(self._reference.observe(texts))
        return [[structs.replace(case, standing="likely") for case in script] for script in given]

    def _with_results_emptied(self, found: list[Script]) -> list[Script]:
        """A look may hand out the object's own list, where the solution hands out a copy."""
        drafts: dict[str, Script] = {}
        for script in found:
            for at, case in enumerate(script):
                is_new = case.part in self._entry.methods and case.part not in drafts
                if is_new and case.is_probe and _is_filled(case):
                    keep = structs.replace(steps.decode(case.input), into=RESULT)
                    both = keep, Step(Made("clear", ()), on=RESULT)
                    emptying = [Case(steps.encode(step), part=case.part) for step in both]
                    drafts[case.part] = [*script[:at], *emptying, case]
        tried = self.outcomes.accepted([*drafts.values()], repairs=1)
        return [script for script in tried if _is_filled(script[-1])]

    def _bold_calls(self, generator: Generator) -> list[Made]:
        learnt = [inputs for inputs in self.members.inputs.values() if inputs.learnt]
        any_type, each = self._reference.tests_types(self.name), _BOLD // max(len(learnt), 1)
        calls = [
            call for inputs in learnt for call in bold_calls(inputs, generator, each, any_type)
        ]
        takes_any = any(
            one.name == "equals" and [p.hint for p in one.parameters] == ["object"]
            for one in learnt
        )
        return calls + [Made("equals", (other,)) for other in _STRANGERS if takes_any]

    def _found(self) -> list[Script]:
        found = self._reference.found if self._entry.allows_any_script else []
        own = [example for example in found if example.direct(self.name)]
        drafts = [*map(self.outcomes.from_example, own)]
        return self.outcomes.accepted(drafts, allows_traits=False, repairs=1)

    def _accepted(self, drafts: list[list[Line]], allows_traits: bool = True) -> list[Script]:
        return self.outcomes.accepted([[*map(self._case, one)] for one in drafts], allows_traits)

    def _case(self, line: Line) -> Case:
        return Case(
            steps.encode(line.step),
            part=line.member,
            is_probe=line.is_probe,
            is_free=line.member in self._conduct.void and not (line.is_probe or line.step.into),
            prints=line.member in self._conduct.printers and not line.is_probe,
        )

    def _generator(self, seed: object) -> Generator:
        seeded = zlib.crc32(f"{seed}:{self.name}".encode())
        models = [model for inputs in self.members.inputs.values() for model in inputs.models]
        return Generator(seeded, self._reference.constants(self.name), models)


def _is_filled(case: Case) -> bool:
    value = wire.decode(case.expected.value)
    return isinstance(value, list | dict | set) and bool(value)
