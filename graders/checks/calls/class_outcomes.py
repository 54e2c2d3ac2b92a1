"""Puts uses of a class to the solution: what each step gives, and how far it counts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain

from msgspec import structs

from graders.checks.calls import requests, scripts
from graders.checks.calls.conduct import Conduct
from graders.checks.calls.examples import Observed
from graders.checks.calls.exceptions import Exceptions, is_deliberate
from graders.checks.calls.kinds import of_step
from graders.checks.calls.reference import Reference
from graders.checks.calls.scripts import Script
from graders.checks.calls.sequences import Members
from graders.course.calls import CONSTRUCTOR, Class, listed
from graders.languages.routines import draws_at_random
from graders.oracle.frozen import Case
from graders.running.events import Failure, Result
from graders.running.program import OutOfPatience
from graders.values import wire
from graders.values.equality import is_comparable

RESULT = "result"
"""The variable that keeps a list which a method gave, to see whether it is a copy."""
_STEPS = 50_000
_REPAIRS = 5


class Outcomes:
    def __init__(
        self,
        reference: Reference,
        entry: Class,
        members: Members,
        conduct: Conduct,
        observed: list[Observed],
    ) -> None:
        """`observed` are the class's examples, with the calls that the spec writes."""
        self._reference, self._solution = reference, reference.program
        self._entry, self._members, self._conduct = entry, members, conduct
        self._observed = observed
        self.draws = draws_at_random(reference.routines, members.name)
        failures = [*self._failures(observed)]
        self._exceptions = Exceptions(self._solution, listed(entry.raises), failures)
        inputs = members.inputs.values()
        is_written = any(one.is_written for one in inputs) and not any(one.learnt for one in inputs)
        self._is_vouched = not (entry.unsure or (entry.ask and (self.draws or not is_written)))

    def given(self, observed: list[Observed], is_example: bool = False) -> list[Script]:
        """An example may be about other classes too. Any other script is for this one, whole."""
        drafts = [*map(self.from_example, observed)]
        if is_example:
            others = {*self._solution.exercise.spec.called_names} - {self._members.name}
            drafts = [
                scripts.without_others(*pair, others) for pair in zip(drafts, observed, strict=True)
            ]
        drafts = [draft for draft in drafts if draft]
        standing = "likely" if self.draws and self._entry.ask else "vouched"
        return [
            [
                structs.replace(
                    case,
                    expected=scripts.expected(result),
                    is_example=is_example,
                    is_free=case.is_free or not is_comparable(wire.decode(result.value)),
                    standing=standing,
                )
                for case, result in zip(draft, results, strict=False)
            ]
            for draft, results in zip(drafts, self._perform(drafts), strict=True)
        ]

    def from_example(self, example: Observed) -> Script:
        """What another class, a function or a method that is not graded returns is left alone."""

        def is_void(called: str) -> bool:
            owner, _, member = called.partition(".")
            is_graded = owner == self._members.name and member in self._entry.domains
            return not is_graded or member in self._conduct.void

        return scripts.from_example(example, is_void)

    def accepted(
        self, drafts: Sequence[Script], allows_traits: bool = True, repairs: int = _REPAIRS
    ) -> list[Script]:
        """With the solution's outcomes, and without the steps on which it fails unasked."""
        done: list[Script] = []
        with suppress(OutOfPatience):
            for _ in range(repairs):
                drafts = [draft for draft in drafts if draft]
                answered = zip(
                    drafts, self._perform(drafts, _STEPS, weight=self._weight), strict=True
                )
                kept = [
                    [*self._fair(*pair, allows_traits and self._entry.ask)] for pair in answered
                ]
                done += [k for k, draft in zip(kept, drafts, strict=True) if len(k) == len(draft)]
                drafts = [k for k, draft in zip(kept, drafts, strict=True) if len(k) < len(draft)]
        return done

    @cached_property
    def _weight(self) -> int:
        shown = [*filter(None, map(self.from_example, self._observed))]
        return requests.weight_for(lambda w: [*chain(*self._perform(shown, weight=w))])

    def are_repeatable(self, sample: list[Script]) -> bool:
        again = zip(sample, self._perform(sample, seed=1), strict=True)
        pairs = (pair for script, results in again for pair in zip(script, results, strict=False))
        return all(case.expected.value == result.value for case, result in pairs)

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
        if RESULT in (case.input.get("on"), case.input.get("into")):
            return None if result.error else (f"{case.part}(): shared",)
        if self._entry.ask and (call := self._members.call_in(case)):
            owner = self._members.name if case.part == CONSTRUCTOR else case.part
            traits = self._members.inputs_for(call).traits(call, f"{owner}.")
        if failure := result.error:
            if self._exceptions.is_required(failure):
                return traits
            raised = f"{case.part}(): raises {failure.kind}"
            return (*traits, raised) if is_deliberate(failure, self._solution) else None
        if result.unread or not is_comparable(value := wire.decode(result.value)):
            return None
        is_odd = value is None and self._entry.ask and not case.is_free
        shown = self._conduct.result_kinds.get(case.part, ())
        return (*traits, f"{case.part}(): gives None") if is_odd and "None" not in shown else traits

    def _is_waived(self, case: Case, result: Result) -> bool:
        waived, name = self._solution.exercise.waived, self._members.name
        return bool(waived) and not of_step(name, case, bool(result.error)).isdisjoint(waived)

    def _perform(
        self, drafts: Sequence[Script], most: int | None = None, **more: int
    ) -> list[list[Result]]:
        options = {"fields": self._conduct.looks, "draws": self.draws, "seed": 0, **more}
        inputs = scripts.inputs_of(drafts)
        return requests.perform(self._solution, inputs, most, **options) if drafts else []

    def _failures(self, observed: list[Observed]) -> Iterator[Failure]:
        for example in observed:
            for step, result in zip(example.example.steps, example.results, strict=False):
                if result.error and not requests.is_exception(result.error):
                    raise self._reference.broken(result.error, step.written or step.source)
                yield from [result.error] if result.error else []
