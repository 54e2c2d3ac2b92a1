"""A function's cases: its examples and generated calls, each with the solution's outcome."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import structs

from graders.checks import waivers
from graders.checks.calls import accidents, opaque_texts, requests, scripts, suite_shape
from graders.checks.calls.accidents import Answered
from graders.checks.calls.bold import bold_calls
from graders.checks.calls.examples import Observed
from graders.checks.calls.function_examples import example_scripts, plain_calls, variable_case
from graders.checks.calls.inputs import Inputs
from graders.checks.calls.judge import rules_of
from graders.checks.calls.reference import Reference
from graders.checks.calls.solution_function import SolutionFunction, can_be_compared
from graders.checks.subject import ORDERS
from graders.course.calls import Function, listed
from graders.languages.routines import draws_at_random
from graders.oracle.frozen import Case, Standing, Suite
from graders.running.events import Result
from graders.values import Made, Value, kind_name, reprs, wire
from graders.values.generator import Generator
from graders.values.smaller import size
from graders.values.steps import DRAWS

_SMALL, _RANDOM = 120, 440
"""How many calls come from written domains."""
_SMALL_LIKE, _RANDOM_LIKE, _NEAR, _BOLD = 70, 170, 170, 260


class FunctionCases:
    def __init__(self, reference: Reference, key: str, entry: Function) -> None:
        self._reference, self._entry, self.name = reference, entry, entry.name or key
        self._own = reference.program.own_name(self.name)
        self._known: dict[str, Case | None] = {}
        self._study(draws_at_random(reference.routines, self._own))
        if self._is_by_chance and not self._follows_its_draws():
            self._study(draws=False)

    def _study(self, draws: bool) -> None:
        reference, entry = self._reference, self._entry
        self._solution = SolutionFunction(reference, self.name, entry, draws)
        self.shown = self._solution.shown
        self._models = [call for call, _ in self.shown]
        self.inputs = Inputs(
            self.name,
            self._solution.routine.parameters,
            entry.arguments,
            self._models or self._solution.calls_in(reference.examples, nested=True)[:10],
            assumptions=listed(entry.assume),
            constants=reference.constants(self._own) if entry.ask else None,
            draws=draws,
            allows=self._allows,
        )

    def _follows_its_draws(self) -> bool:
        """Not where chance only chooses the way to one result, as a random pivot does."""
        generator = self.generator("draws")
        calls = [*self._models, *self.inputs.random(generator, 30)]
        sequences = [[0.0] * 6, [0.999] * 6]
        sequences += [[generator.random.random() for _ in range(6)] for _ in range(6)]
        outcomes: dict[int, set[str]] = {}
        with self._reference.exploring():
            for sequence in sequences:
                drawn = [_with_draws(call, sequence) for call in calls]
                for at, result in enumerate(self._solution.ask_briefly(drawn)):
                    if not result.error or requests.is_exception(result.error):
                        outcomes.setdefault(at, set()).add(repr(scripts.outcome(result)))
        return not outcomes or any(len(own) > 1 for own in outcomes.values())

    def suite(self, seed: int) -> Suite:
        if self._entry.variable:
            case = variable_case(self._reference.program, self.name)
            return Suite(scripts=[[case]] if case else [], is_whole=True)
        given = [
            *self._examples(self._reference.examples, True),
            *self._examples(self._solution.written, False),
        ]
        whole = self.inputs.everything()
        taken = {repr(case.input) for case in given}
        calls = whole or self._in_known_words([*self._drawn(seed)])
        drawn = {reprs.source(call): call for call in calls}
        fresh = [call for call in drawn.values() if repr(requests.encode(call)) not in taken]
        cases = sorted([*given, *self._cases(fresh)], key=self._size)
        cases = suite_shape.with_few_unanswered(cases)
        answered = [case for case in cases if case.standing != "unanswered"]
        may_be_reordered = self._entry.ask and not suite_shape.only_rearranges(answered)
        suite = Suite(
            calls=self._solution.with_recursion(cases),
            parameters=[(one.name, one.declared) for one in self.inputs.parameters],
            looks=self._solution.looks,
            labels=[*map(self._solution.labels, self._entry.labels, self.inputs.domains.values())],
            draws=self._solution.draws,
            is_whole=bool(whole),
            is_repeatable=self._solution.is_repeatable(answered[:40]),
            open_orders=ORDERS if may_be_reordered else (),
        )
        suite = suite_shape.with_expectations(suite, self._entry, answered)
        suite = structs.replace(suite, scripts=example_scripts(self._solution, suite.returns))
        suite = self._reference.with_signatures(suite, self._own)
        for result in [] if answered or suite.scripts else self._solution.ask_briefly(fresh[:1]):
            if result.error:
                raise self._reference.broken(result.error, reprs.show(fresh[0]))
        return suite

    def _in_known_words(self, calls: list[Made]) -> list[Made]:
        constants, sample = self._reference.constants(self._own), calls[::8]
        if not (self._entry.ask and opaque_texts.texts_in(*self.inputs.models)):
            return calls
        ask = self._solution.ask_briefly
        with self._reference.exploring():
            answered = [*self.shown, *zip(sample, ask(sample), strict=False)]
            are_opaque = opaque_texts.are_opaque(answered, ask, constants)
        return opaque_texts.in_known_words(calls, self.inputs) if are_opaque else calls

    def obstacle(self) -> str:
        """Why it cannot be graded, as a key of the catalogue's `left-out`. Empty if it can."""
        calls = [*self._models, *self.inputs.smallest(20)]
        is_shown = any(example.direct(self._own) for example in self._reference.examples)
        if not (calls or is_shown):
            return "no-example"
        cases = [case for case in self._cases(calls) if case.standing != "unanswered"]
        # An example counts however large its result, as that of reading a long file is.
        cases = cases or [*self._examples(self._reference.examples, True)]
        if not self._solution.is_repeatable(cases):
            return "unrepeatable"
        suite = suite_shape.with_expectations(Suite(), self._entry, cases)
        is_seen = suite.returns or suite.in_place or suite.prints or self._entry.raises
        can_compare = bool(cases and is_seen) or example_scripts(self._solution, suite.returns)
        return (
            ""
            if can_compare or all(result.error for result in self._solution.ask_briefly(calls))
            else "incomparable"
        )

    def cases(self, calls: Sequence[Made]) -> list[Case]:
        """Those of these calls that can be cases. Each is worked out once for a whole class."""
        texts = [reprs.source(call) for call in calls]
        fresh = {
            text: call for text, call in zip(texts, calls, strict=True) if text not in self._known
        }
        self._known |= dict.fromkeys(fresh)
        for case in self._cases([call for call in fresh.values() if self.inputs.holds(call)]):
            self._known[reprs.source(requests.decode(self.name, case.input))] = case
        found = (self._known[text] for text in texts)
        return [case for case in found if case and case.standing != "unanswered"]

    def named(self, texts: Iterable[str]) -> list[Case]:
        """Inputs that an answer names, but that are not among the cases."""
        calls = self._solution.calls_in(self._reference.observe(texts))
        pairs = zip(calls, self._solution.ask(calls), strict=True)
        return [
            self._case(call, result, "unanswered" if self._solution.is_crash(result) else "likely")
            for call, result in pairs
        ]

    def generator(self, seed: object) -> Generator:
        seeded = zlib.crc32(f"{seed}:{self.name}".encode())
        return Generator(seeded, self._reference.constants(self._own), self.inputs.models)

    def _drawn(self, seed: int) -> Iterator[Made]:
        inputs, generator = self.inputs, self.generator(seed)
        if inputs.learnt and self._entry.ask:
            yield from inputs.smallest(_SMALL_LIKE)
            yield from inputs.random(generator, _RANDOM_LIKE, nearness=0)
            yield from inputs.random(generator, _NEAR, nearness=1)
            yield from bold_calls(inputs, generator, _BOLD, self._reference.tests_types(self._own))
        else:
            yield from inputs.smallest(_SMALL)
            yield from inputs.random(generator, _RANDOM)
        yield from filter(inputs.holds, self._solution.calls_in(self._reference.found))
        yield from self._models

    def _examples(self, observed: list[Observed], are_shown: bool) -> Iterator[Case]:
        """With draws, an example shows only one result of many."""
        calls = plain_calls(self._solution, observed)
        answered = list(zip(calls, self._solution.ask(calls), strict=True))
        for call, result in self._untied(answered) if are_shown else answered:
            if can_be_compared(result):
                case = self._case(call, result, "likely" if self._is_by_chance else "vouched")
                part = "examples" if are_shown and case.part != "errors" else case.part
                yield structs.replace(case, part=part, traits=(), is_example=are_shown)

    @property
    def _is_by_chance(self) -> bool:
        return self._solution.draws and self._entry.ask

    def _cases(self, calls: Sequence[Made]) -> list[Case]:
        with self._reference.exploring():
            answered = list(zip(calls, self._solution.ask_briefly(calls), strict=False))
            answered = [pair for pair in answered if self._solution.is_usable(pair[1])]
            rules = rules_of(self._entry)
            answered = accidents.without_roundings(
                answered, self._solution.ask_briefly, rules, self._limits
            )
            answered = self._untied(answered)
        is_vouched = self.inputs.is_written and not (self._entry.unsure or self._is_by_chance)
        cases = [
            self._case(
                call,
                result,
                "unanswered"
                if self._solution.is_crash(result)
                else "vouched"
                if is_vouched
                else "likely",
            )
            for call, result in answered
        ]
        if self._entry.ask:
            return cases
        return [case for case in cases if case.standing != "unanswered" and not case.traits]

    def _case(self, call: Made, result: Result, standing: Standing) -> Case:
        traits = self.inputs.traits(call) if self._entry.ask else ()
        traits += self._result_traits(result) if standing != "unanswered" else ()
        part = self._part(call, result)
        return Case(requests.encode(call), scripts.expected(result), part, standing, traits)

    def _result_traits(self, result: Result) -> tuple[str, ...]:
        """A result unlike any in the examples is often a solution's way to pass over an input."""
        if result.error:
            is_required = self._solution.exceptions.is_required(result.error)
            return () if is_required else (f"{self.name}(): raises {result.error.kind}",)
        kind = _result_kind(result)
        if self._entry.ask and self._result_kinds:
            return () if kind in self._result_kinds else (f"{self.name}(): gives {kind}",)
        may_give_none = "None" in self._result_kinds or not self._gives_something
        return (f"{self.name}(): gives None",) if kind == "None" and not may_give_none else ()

    @cached_property
    def _result_kinds(self) -> set[str]:
        return {_result_kind(result) for _, result in self.shown if not result.error}

    @cached_property
    def _gives_something(self) -> bool:
        """Whether a None can only come of running off its end."""
        if any(routine.gives_none for routine in self._solution.reached):
            return False
        calls = [*self._models, *self.inputs.smallest(30)]
        return any(result.value is not None for result in self._solution.ask_briefly(calls))

    def _allows(self, values: dict[str, Value]) -> bool:
        if self._entry.distinct and len({*map(repr, values.values())}) < len(values):
            return False
        waived = self._reference.program.exercise.waived
        return not waived or waivers.of_call(self.name, values, False).isdisjoint(waived)

    def _untied(self, answered: Answered) -> Answered:
        if not self._entry.skip_ties:
            return answered
        is_sorted = any(getattr(domain, "ordered", "") for domain in self.inputs.domains.values())
        return accidents.without_ties(
            answered, self._solution.ask_briefly, rules_of(self._entry), is_sorted
        )

    @cached_property
    def _limits(self) -> list[Value]:
        return [limit for routine in self._solution.reached for limit in routine.limits]

    def _part(self, call: Made, result: Result) -> str:
        if result.error:
            return "errors" if self._entry.raises else "boundaries"
        values = self.inputs.values_of(call)
        edges = (
            suite_shape.is_edge(v, self.inputs.domains.get(n), self._limits)
            for n, v in values.items()
        )
        return "boundaries" if any(edges) else "ordinary"

    def _size(self, case: Case) -> tuple[int, float]:
        return size(requests.decode(self.name, case.input))


def _with_draws(call: Made, draws: list[float]) -> Made:
    return structs.replace(call, keywords=tuple((dict(call.keywords) | {DRAWS: draws}).items()))


def _result_kind(result: Result) -> str:
    value = wire.decode(result.value)
    return "number" if type(value) in (int, float) else kind_name(value)
