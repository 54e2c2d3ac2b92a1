"""A function's cases: its examples and generated calls, each with the solution's outcome."""

import ast
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec import structs

from graders.checks import waivers
from graders.checks.calls import (
    accidents,
    natures,
    opaque_texts,
    requests,
    result_looks,
    scripts,
    suite_shape,
)
from graders.checks.calls.accidents import Answered
from graders.checks.calls.examples import Observed, Sighting
from graders.checks.calls.exceptions import Exceptions, is_deliberate
from graders.checks.calls.inputs import Inputs
from graders.checks.calls.judge import rules_of
from graders.checks.calls.parameters import bind, with_defaults
from graders.checks.calls.reference import Reference
from graders.checks.subject import ORDERS
from graders.course.calls import Function, listed
from graders.languages.routines import draws_at_random, is_recursive, reached
from graders.oracle.frozen import Case, Standing, Suite
from graders.running.events import Result
from graders.running.program import OutOfPatience, Program
from graders.values import (
    Instance,
    Made,
    Source,
    Value,
    everything_in,
    kind_name,
    parts,
    reprs,
    steps,
    wire,
)
from graders.values import domains as d
from graders.values.equality import is_comparable
from graders.values.generator import Generator
from graders.values.smaller import size
from graders.values.steps import DRAWS
from graders.values.traits import is_about_spelling

_SMALL, _RANDOM = 120, 440
"""How many calls come from written domains."""
_SMALL_LIKE, _RANDOM_LIKE, _NEAR, _BOLD = 70, 170, 170, 260
_LEAST_STEPS = 20_000
_MAX_CHARACTERS = 4000
_MOST_LABELS = 1000
_DRAWS = [0.62, 0.17, 0.93, 0.41, 0.05, 0.78]
"""For an example, which cannot say what was drawn."""


class FunctionCases:
    def __init__(self, reference: Reference, key: str, entry: Function) -> None:
        self._reference, self._solution, self._entry = reference, reference.program, entry
        self.name = entry.name or key
        self._routine = reference.routines[self._solution.own_name(self.name)]
        self._own = self._routine.name
        self._written = reference.observe(listed(entry.calls))
        self._study(draws_at_random(reference.routines, self._own))
        if self._is_by_chance and not self._follows_its_draws():
            self._study(draws=False)

    def _study(self, draws: bool) -> None:
        reference, entry, self._draws = self._reference, self._entry, draws
        models = self._calls(self._sightings(reference.examples + self._written))
        self._looks = self._looks_for(models)
        self.shown = list(zip(models, self._ask(models), strict=True))
        for call, result in self.shown:
            if result.error and not requests.is_exception(result.error):
                raise reference.broken(result.error, reprs.show(call))
        raised = [result.error for _, result in self.shown if result.error]
        self._exceptions = Exceptions(self._solution, listed(entry.raises), raised)
        self._steps = max([_LEAST_STEPS, *(3 * (result.steps or 0) for _, result in self.shown)])
        """Where the solution needs more, a call is too far from the examples."""
        self.inputs = Inputs(
            self.name,
            self._routine.parameters,
            entry.arguments,
            models or self._calls(self._sightings(reference.examples, nested=True))[:10],
            assumptions=listed(entry.assume),
            constants=reference.constants(self._own) if entry.ask else None,
            draws=self._draws,
            allows=self._allows,
        )
        self._known: dict[str, Case | None] = {}

    def _follows_its_draws(self) -> bool:
        """Not where chance only chooses the way to one result, as a random pivot does."""
        generator = self.generator("draws")
        calls = [call for call, _ in self.shown] + [*self.inputs.random(generator, 30)]
        sequences = [[0.0] * 6, [0.999] * 6]
        sequences += [[generator.random.random() for _ in range(6)] for _ in range(6)]
        outcomes: dict[int, set[str]] = {}
        with self._reference.exploring():
            for sequence in sequences:
                drawn = [_with_draws(call, sequence) for call in calls]
                for at, result in enumerate(self._try(drawn)):
                    if not result.error or requests.is_exception(result.error):
                        outcome = structs.replace(scripts.expected(result), steps=0)
                        outcomes.setdefault(at, set()).add(repr(outcome))
        return not outcomes or any(len(own) > 1 for own in outcomes.values())

    def suite(self, seed: int) -> Suite:
        if self._entry.variable:
            case = variable_case(self._solution, self.name)
            return Suite(scripts=[[case]] if case else [], is_whole=True)
        given = [
            *self._examples(self._reference.examples, True),
            *self._examples(self._written, False),
        ]
        whole = self.inputs.everything()
        taken = {repr(case.input) for case in given}
        calls = whole or self._in_known_words([*self._drawn(seed)])
        drawn = {reprs.source(call): call for call in calls}
        fresh = [call for call in drawn.values() if repr(requests.encode(call)) not in taken]
        cases = sorted([*given, *self._cases(fresh)], key=self._size)
        cases = suite_shape.with_few_unanswered(cases)
        answered = [case for case in cases if case.standing != "unanswered"]
        recurs = is_recursive(self._reference.routines, self._own)
        may_be_reordered = self._entry.ask and not suite_shape.only_rearranges(answered)
        suite = Suite(
            calls=self._with_recursion(cases) if recurs else cases,
            parameters=[(one.name, one.declared) for one in self._routine.parameters],
            looks=self._looks,
            labels=[*map(self._labels, self._entry.labels, self.inputs.domains.values())],
            draws=self._draws,
            is_whole=bool(whole),
            is_repeatable=self._is_repeatable(answered[:40]),
            open_orders=ORDERS if may_be_reordered else (),
        )
        suite = suite_shape.with_expectations(suite, self._entry, answered)
        suite = structs.replace(suite, scripts=self._scripts(suite.returns))
        suite = self._reference.with_signatures(suite, self._own)
        for result in [] if answered or suite.scripts else self._try(fresh[:1]):
            if result.error:
                raise self._reference.broken(result.error, reprs.show(fresh[0]))
        return suite

    def _in_known_words(self, calls: list[Made]) -> list[Made]:
        """Where texts are opaque, most calls use the examples' words, which nobody can object to."""
        constants, sample = self._reference.constants(self._own), calls[::8]
        if not (self._entry.ask and (known := opaque_texts.texts_in(*self.inputs.models))):
            return calls
        with self._reference.exploring():
            answered = [*self.shown, *zip(sample, self._try(sample), strict=False)]
            if not opaque_texts.are_opaque(answered, self._try, constants):
                return calls
        free = [word for word in known if word not in constants]
        usual = {*known, *opaque_texts.texts_in(*constants)}
        renamed = [opaque_texts.in_known_words(call, free, usual) for call in calls]
        # A few keep their invented words, for programs that know only those of the examples.
        numerals = [word for word in free if word.isdecimal()]
        renamed += [opaque_texts.in_known_words(call, numerals, usual) for call in calls[::6]]
        return [
            call
            for call in filter(self.inputs.holds, renamed)
            if usual.issuperset(opaque_texts.texts_in(call)) or not self.inputs.traits(call)
            if not any(map(is_about_spelling, self.inputs.traits(call)))
        ]

    def obstacle(self) -> str:
        """Why it cannot be graded, as a key of the catalogue's `left-out`. Empty if it can."""
        calls = [call for call, _ in self.shown] + [*self.inputs.smallest(20)]
        is_shown = any(example.direct(self._own) for example in self._reference.examples)
        if not (calls or is_shown):
            return "no-example"
        cases = [case for case in self._cases(calls) if case.standing != "unanswered"]
        # An example counts however large its result, as that of reading a long file is.
        cases = cases or [*self._examples(self._reference.examples, True)]
        if not self._is_repeatable(cases):
            return "unrepeatable"
        suite = suite_shape.with_expectations(Suite(), self._entry, cases)
        is_seen = suite.returns or suite.in_place or suite.prints or self._entry.raises
        can_compare = bool(cases and is_seen) or self._scripts(suite.returns)
        return (
            ""
            if can_compare or all(result.error for result in self._try(calls))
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
        calls = self._calls(self._sightings(self._reference.observe(texts)))
        pairs = zip(calls, self._ask(calls), strict=True)
        return [
            self._case(call, result, "unanswered" if self._is_crash(result) else "likely")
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
            yield from inputs.bold(generator, _BOLD, self._reference.tests_types(self._own))
        else:
            yield from inputs.smallest(_SMALL)
            yield from inputs.random(generator, _RANDOM)
        yield from filter(inputs.holds, self._calls(self._sightings(self._reference.found)))
        yield from (call for call, _ in self.shown)

    def _sightings(self, observed: list[Observed], nested: bool = False) -> list[Sighting]:
        own = (s for example in observed for s in example.sightings if s.call.name == self._own)
        return [s for s in own if s.can_be_repeated and s.is_nested == nested]

    def _calls(self, sightings: list[Sighting]) -> list[Made]:
        draws = ((DRAWS, _DRAWS),) if self._draws else ()
        calls = [Made(self.name, s.call.arguments, s.call.keywords + draws) for s in sightings]
        filled = with_defaults(calls, self._reference.constructor)
        return list({reprs.source(call): call for call in filled}.values())

    def _examples(self, observed: list[Observed], are_shown: bool) -> Iterator[Case]:
        """The calls whose whole result an example shows. With draws, it shows only one of many."""
        plain = [
            sighting
            for example in observed
            for sighting in self._sightings([example])
            if not _is_wrapped(example, sighting, self._reference)
        ]
        calls = self._calls(plain)
        answered = list(zip(calls, self._ask(calls), strict=True))
        for call, result in self._untied(answered) if are_shown else answered:
            if _is_comparable(result):
                case = self._case(call, result, "likely" if self._is_by_chance else "vouched")
                part = "examples" if are_shown and case.part != "errors" else case.part
                yield structs.replace(case, part=part, traits=(), is_example=are_shown)

    @property
    def _is_by_chance(self) -> bool:
        return self._draws and self._entry.ask

    def _scripts(self, returns: bool) -> list[scripts.Script]:
        """The examples that one call cannot stand for, without what they ask of other functions."""
        drafts = []
        for example in self._reference.examples + self._written:
            if self._draws or all(
                self._stands_alone(example, s) for s in example.direct(self._own)
            ):
                continue
            script = scripts.from_example(
                example, lambda called: not returns or called != self._own
            )
            own = {sighting.line for sighting in example.direct(self._own)}
            others = {s.line for s in example.sightings if "." not in s.call.name} - own
            drafts.append([structs.replace(c, is_free=True, prints=False) if at in others else c
                           for at, c in enumerate(script)])  # fmt: skip
        outcomes = (
            requests.perform(self._solution, scripts.inputs_of(drafts), fields=self._looks)
            if drafts
            else []
        )
        return [
            [_as_example(case, result) for case, result in zip(draft, results, strict=False)]
            for draft, results in zip(drafts, outcomes, strict=True)
        ]

    def _stands_alone(self, example: Observed, sighting: Sighting) -> bool:
        if not sighting.can_be_repeated or _is_wrapped(example, sighting, self._reference):
            return False
        return all(map(_is_comparable, self._ask(self._calls([sighting]))))

    def _cases(self, calls: Sequence[Made]) -> list[Case]:
        with self._reference.exploring():
            answered = list(zip(calls, self._try(calls), strict=False))
            answered = [pair for pair in answered if self._is_usable(pair[1])]
            rules = rules_of(self._entry)
            answered = accidents.without_roundings(answered, self._try, rules, self._limits)
            answered = self._untied(answered)
        is_vouched = self.inputs.is_written and not (self._entry.unsure or self._is_by_chance)
        cases = [
            self._case(
                call,
                result,
                "unanswered" if self._is_crash(result) else "vouched" if is_vouched else "likely",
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
            is_required = self._exceptions.is_required(result.error)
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
        if any(routine.gives_none for routine in reached(self._reference.routines, self._own)):
            return False
        calls = [call for call, _ in self.shown] + [*self.inputs.smallest(30)]
        return any(result.value is not None for result in self._try(calls))

    def _is_usable(self, result: Result) -> bool:
        if failure := result.error:
            is_precondition = failure.kind == "AssertionError"
            is_asked = self._exceptions.is_required(failure)
            return requests.is_exception(failure) and (is_asked or not is_precondition)
        is_small = len(str(result.value)) + len(result.printed) <= _MAX_CHARACTERS
        return is_small and not result.unread and _is_comparable(result)

    def _is_crash(self, result: Result) -> bool:
        failure = result.error
        return bool(failure) and not (
            failure
            and (self._exceptions.is_required(failure) or is_deliberate(failure, self._solution))
        )

    def _allows(self, values: dict[str, Value]) -> bool:
        if self._entry.distinct and len({*map(repr, values.values())}) < len(values):
            return False
        waived = self._solution.exercise.waived
        return not waived or waivers.of_call(self.name, values, False).isdisjoint(waived)

    def _untied(self, answered: Answered) -> Answered:
        if not self._entry.skip_ties:
            return answered
        is_sorted = any(getattr(domain, "ordered", "") for domain in self.inputs.domains.values())
        return accidents.without_ties(answered, self._try, rules_of(self._entry), is_sorted)

    def _try(self, calls: Sequence[Made]) -> list[Result]:
        return self._ask(calls, self._steps)

    def _ask(
        self, calls: Sequence[Made], steps: int | None = None, **options: object
    ) -> list[Result]:
        """Once it has hung too often, the calls that are left get no result."""
        cases, results = [*map(requests.encode, calls)], list[Result]()
        options |= {"fields": getattr(self, "_looks", {}), "draws": self._draws}
        with suppress(OutOfPatience):
            while rest := cases[len(results) :]:
                results += requests.sweep(
                    self._solution,
                    self.name,
                    rest,
                    steps,
                    go_on=("exception", "steps", "input"),
                    **options,  # type: ignore[arg-type]
                )
        return results

    def _with_recursion(self, cases: list[Case]) -> list[Case]:
        """By its text alone, a method `pop` that calls a list's `pop` would seem to call itself."""
        marked = suite_shape.with_recursion(cases)
        calls = [requests.decode(self.name, case.input) for case in marked if case.recurs]
        return marked if any(r.value for r in self._ask(calls, recursion=True)) else cases

    def _looks_for(self, models: list[Made]) -> dict[str, list[str]]:
        if attributes := self._entry.attributes:
            return {"*": [natures.look_at(f".{attribute}") for attribute in attributes]}
        if not self._entry.ask:
            return {}
        given = (part for call in models for a in parts(call) for part in everything_in(a))
        makers = [(part.name, part) for part in given if type(part) is Made]
        for call, result in zip(models, self._ask(models), strict=False):
            if isinstance(value := wire.decode(result.value), Instance):
                makers.append((value.kind, call))
        makers += result_looks.makers(self._reference, [self._own])
        return natures.looks_for(self._reference, makers)

    @cached_property
    def _limits(self) -> list[Value]:
        used = reached(self._reference.routines, self._own)
        return [limit for routine in used for limit in routine.limits]

    def _part(self, call: Made, result: Result) -> str:
        if result.error:
            return "errors" if self._entry.raises else "boundaries"
        values = bind(self._routine.parameters, call) or {}
        edges = (
            suite_shape.is_edge(v, self.inputs.domains.get(n), self._limits)
            for n, v in values.items()
        )
        return "boundaries" if any(edges) else "ordinary"

    def _size(self, case: Case) -> tuple[int, float]:
        return size(requests.decode(self.name, case.input))

    def _is_repeatable(self, cases: list[Case]) -> bool:
        """False if its answers depend on the calls that came before, or on chance that is not drawn."""
        backwards = cases[::-1] * (3 if len(cases) < 10 else 1)
        again = self._ask([requests.decode(self.name, case.input) for case in backwards], seed=1)
        return all(
            (first.value, first.printed, first.after)
            == (second.value, second.printed, second.after)
            for first, second in zip((case.expected for case in backwards), again, strict=False)
        )

    def _labels(self, function: str, domain: d.Domain) -> dict[str, str]:
        if not (function and isinstance(domain, d.Whole)):
            return {}
        values = range(domain.low, domain.high + 1)[:_MOST_LABELS]
        results = requests.sweep(self._solution, function, [[value] for value in values])
        if failure := results[-1].error:
            raise self._reference.broken(failure, f"{function}({values[len(results) - 1]})")
        return {repr(v): str(result.value) for v, result in zip(values, results, strict=True)}


def variable_case(solution: Program, name: str) -> Case | None:
    """None if the solution leaves nothing in it that can be compared."""
    step = steps.encode(steps.Step(Source(name)))
    [[result]] = requests.perform(solution, [[step]])
    is_set = not result.error and result.value is not None and _is_comparable(result)
    return _as_example(Case(step), result) if is_set else None


def _with_draws(call: Made, draws: list[float]) -> Made:
    return structs.replace(call, keywords=tuple((dict(call.keywords) | {DRAWS: draws}).items()))


def _as_example(case: Case, result: Result) -> Case:
    is_free = case.is_free or not _is_comparable(result)
    expected = scripts.expected(result)
    return structs.replace(case, expected=expected, is_example=True, is_free=is_free)


def _is_comparable(result: Result) -> bool:
    return not isinstance(result.value, list | dict) or is_comparable(wire.decode(result.value))


def _result_kind(result: Result) -> str:
    value = wire.decode(result.value)
    return "number" if type(value) in (int, float) else kind_name(value)


def _is_wrapped(example: Observed, sighting: Sighting, reference: Reference) -> bool:
    """Whether the example only shows something of the result, as `len(f(3))` does."""
    for node in ast.walk(ast.parse(example.example.steps[sighting.line].source)):
        inside = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.Call))
        if all(ast.unparse(call.func).rpartition(".")[2] != sighting.call.name for call in inside):
            continue
        match node:
            case ast.Call(func=called):
                if (name := ast.unparse(called)) != "print" and name not in reference.routines:
                    return True
            case ast.Compare(ops=[ast.Eq() | ast.Is()]):
                pass
            case (
                ast.Compare()
                | ast.BinOp()
                | ast.Subscript()
                | ast.Attribute()
                | ast.comprehension()
            ):
                return True
    return False
