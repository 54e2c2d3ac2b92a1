"""One function of the solution: how to call it, and what its outcomes are worth."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from graders.checks.calls import natures, requests, result_looks, suite_shape
from graders.checks.calls.examples import Observed, Sighting
from graders.checks.calls.exceptions import Exceptions, is_deliberate
from graders.checks.calls.parameters import with_defaults
from graders.checks.calls.reference import Reference
from graders.course.calls import Function, listed
from graders.languages.routines import is_recursive, reached
from graders.oracle.frozen import Case
from graders.running.events import Result
from graders.running.program import OutOfPatience
from graders.values import Instance, Made, everything_in, parts, reprs, wire
from graders.values import domains as d
from graders.values.equality import is_comparable
from graders.values.steps import DRAWS

_LEAST_STEPS = 20_000
_MAX_CHARACTERS = 4000
_MOST_LABELS = 1000
_DRAWS = [0.62, 0.17, 0.93, 0.41, 0.05, 0.78]
"""For an example, which cannot say what was drawn."""


class SolutionFunction:
    def __init__(self, reference: Reference, name: str, entry: Function, draws: bool) -> None:
        """With `draws`, each call also gives the numbers that chance will draw."""
        self.reference, self.name, self.draws = reference, name, draws
        self.routine = reference.routines[reference.program.own_name(name)]
        self.reached = [*reached(reference.routines, self.routine.name)]
        self.written = reference.observe(listed(entry.calls))
        """The calls that the spec adds to the examples."""
        models = self.calls_in(reference.examples + self.written)
        self.looks: dict[str, list[str]] = {}
        self.looks = self._looks_for(entry, models)
        self.shown = list(zip(models, self.ask(models), strict=True))
        for call, result in self.shown:
            if result.error and not requests.is_exception(result.error):
                raise reference.broken(result.error, reprs.show(call))
        raised = [result.error for _, result in self.shown if result.error]
        self.exceptions = Exceptions(reference.program, listed(entry.raises), raised)
        self._steps = max([_LEAST_STEPS, *(3 * (result.steps or 0) for _, result in self.shown)])

    def sightings(self, observed: list[Observed], nested: bool = False) -> list[Sighting]:
        every = (sighting for example in observed for sighting in example.sightings)
        own = (sighting for sighting in every if sighting.call.name == self.routine.name)
        return [s for s in own if s.can_be_repeated and s.is_nested == nested]

    def calls(self, sightings: list[Sighting]) -> list[Made]:
        draws = ((DRAWS, _DRAWS),) if self.draws else ()
        calls = [Made(self.name, s.call.arguments, s.call.keywords + draws) for s in sightings]
        filled = with_defaults(calls, self.reference.constructor)
        return list({reprs.source(call): call for call in filled}.values())

    def calls_in(self, observed: list[Observed], nested: bool = False) -> list[Made]:
        return self.calls(self.sightings(observed, nested))

    def ask_briefly(self, calls: Sequence[Made]) -> list[Result]:
        """A call that takes far more steps than any example is too unlike them, and is stopped."""
        return self.ask(calls, self._steps, weight=self._weight)

    @cached_property
    def _weight(self) -> int:
        models = [call for call, _ in self.shown]
        return requests.weight_for(lambda weight: self.ask(models, weight=weight))

    def ask(
        self, calls: Sequence[Made], steps: int | None = None, **options: object
    ) -> list[Result]:
        """Once it has hung too often, the calls that are left get no result."""
        cases, results = [*map(requests.encode, calls)], list[Result]()
        options |= {"fields": self.looks, "draws": self.draws}
        with suppress(OutOfPatience):
            while rest := cases[len(results) :]:
                results += requests.sweep(
                    self.reference.program,
                    self.name,
                    rest,
                    steps,
                    go_on=("exception", "steps", "input"),
                    **options,  # type: ignore[arg-type]
                )
        return results

    def is_usable(self, result: Result) -> bool:
        if failure := result.error:
            is_precondition = failure.kind == "AssertionError"
            is_asked = self.exceptions.is_required(failure)
            return requests.is_exception(failure) and (is_asked or not is_precondition)
        is_small = len(str(result.value)) + len(result.printed) <= _MAX_CHARACTERS
        return is_small and not result.unread and can_be_compared(result)

    def is_crash(self, result: Result) -> bool:
        if not (failure := result.error) or self.exceptions.is_required(failure):
            return False
        return not is_deliberate(failure, self.reference.program)

    def is_repeatable(self, cases: list[Case]) -> bool:
        """False if its answers depend on the calls that came before, or on chance that is not drawn."""
        backwards = cases[::-1] * (3 if len(cases) < 10 else 1)
        again = self.ask([requests.decode(self.name, case.input) for case in backwards], seed=1)
        return all(
            (first.value, first.printed, first.after)
            == (second.value, second.printed, second.after)
            for first, second in zip((case.expected for case in backwards), again, strict=False)
        )

    def labels(self, function: str, domain: d.Domain) -> dict[str, str]:
        if not (function and isinstance(domain, d.Whole)):
            return {}
        values = range(domain.low, domain.high + 1)[:_MOST_LABELS]
        results = requests.sweep(self.reference.program, function, [[value] for value in values])
        if failure := results[-1].error:
            raise self.reference.broken(failure, f"{function}({values[len(results) - 1]})")
        return {repr(v): str(result.value) for v, result in zip(values, results, strict=True)}

    def with_recursion(self, cases: list[Case]) -> list[Case]:
        """By its text alone, a method `pop` that calls a list's `pop` would seem to call itself."""
        if not is_recursive(self.reference.routines, self.routine.name):
            return cases
        marked = suite_shape.with_recursion(cases)
        calls = [requests.decode(self.name, case.input) for case in marked if case.recurs]
        return marked if any(r.value for r in self.ask(calls, recursion=True)) else cases

    def _looks_for(self, entry: Function, models: list[Made]) -> dict[str, list[str]]:
        if attributes := entry.attributes:
            return {"*": [natures.look_at(f".{attribute}") for attribute in attributes]}
        if not entry.ask:
            return {}
        given = (part for call in models for a in parts(call) for part in everything_in(a))
        makers = [(part.name, part) for part in given if type(part) is Made]
        for call, result in zip(models, self.ask(models), strict=False):
            if isinstance(value := wire.decode(result.value), Instance):
                makers.append((value.kind, call))
        makers += result_looks.makers(self.reference, [self.routine.name])
        return natures.looks_for(self.reference, makers)


def can_be_compared(result: Result) -> bool:
    return not isinstance(result.value, list | dict) or is_comparable(wire.decode(result.value))
