"""What functions and classes share as subjects: a suite of cases, and scripts to run."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING

import msgspec
from msgspec import structs

from graders.checks.calls import findings, requests, rules
from graders.checks.calls.judge import Judge, Misprints, changes, is_identical, rules_of
from graders.checks.calls.scripts import Script, inputs_of
from graders.checks.calls.stops import Stops
from graders.checks.subject import COUNTED, Miss, Subject, is_tried
from graders.course.calls import Graded
from graders.oracle.frozen import Case, Expected, Suite
from graders.results import Counterexample, Finding, Phrase, say
from graders.running.events import Result
from graders.text import printable, squash
from graders.values import Value, everything_in, wire

if TYPE_CHECKING:
    from graders.checks.dialogue.printed import Printed
    from graders.checks.schedule import Schedule

_SCRIPT_STEPS, _HASTY_STEPS = 1_000_000, 20_000
_TOO_MUCH = ("steps", "cpu", "wall", "memory", "RecursionError", "StackOverflowError")
_ABSENT = ("missing", "signature", "compile", "SyntaxError", "IndentationError", "TabError")
_LARGE = (": large", ": long")


class CallMiss(Miss, frozen=True, kw_only=True):
    case: Case
    got: Result
    earlier: Sequence[Case] = ()
    """What ran before it, in the same load of the program."""
    earlier_results: Sequence[Result] = ()


class CallSubject(Subject[CallMiss]):
    def __init__(self, schedule: "Schedule", key: str, entry: Graded, suite: Suite) -> None:
        self.name, self.entry, self.suite = key, entry, suite
        self.schedule, self.student = schedule, schedule.student
        self.cases: list[Case] = [*suite.calls, *(c for script in suite.scripts for c in script)]
        self._starts = [*accumulate(map(len, suite.scripts), initial=len(suite.calls))]
        self.rules = rules_of(entry)
        self._accepted: list[CallMiss] | None = None
        self.notation = self.student.language.notation_for(suite.signatures)

    def obstacle(self) -> Finding | None:
        if not self.suite.is_repeatable:
            return Finding(summary=say("call.unrepeatable", name=self.name))
        return None if self.cases else Finding(summary=say("call.no-case", name=self.name))

    @cached_property
    def script_runs(self) -> list[tuple[Script, list[Result], list[CallMiss]]]:
        """Each script as far as it is tried, with what came of it."""
        runs, stops = [], Stops(self.cases)
        waiting = [
            [start + at for at in self._tried_lines(script)]
            for start, script in zip(self._starts, self.suite.scripts, strict=False)
        ]
        most = len(waiting)
        while waiting := [lines for lines in waiting if lines]:
            scripts = [[self.cases[index] for index in lines] for lines in waiting[:most]]
            done = self.perform(scripts, until_stopped=True)
            for lines, script, results in zip(waiting, scripts, done, strict=False):
                runs.append((script, results, self.script_misses(script, results, lines)))
            last, waiting = waiting[len(done) - 1], waiting[len(done) :]
            most = 4 * len(done)  # What follows a stop is sent for nothing.
            if requests.is_stopped(done[-1]):
                waiting = stops.remaining(last, done[-1], waiting)
        return runs

    @staticmethod
    def _tried_lines(script: Script) -> Iterator[int]:
        reached = takewhile(
            lambda at: is_tried(script[at]) or script[at].is_probe, range(len(script))
        )
        return (at for at in reached if is_tried(script[at]))

    def perform(self, scripts: Sequence[Script], until_stopped: bool = False) -> list[list[Result]]:
        full = [script for script in scripts if script]
        is_shown = any(script[0].is_example and script[0].expected.steps > 1000 for script in full)
        steps = _HASTY_STEPS if self.schedule.is_hasty else None if is_shown else _SCRIPT_STEPS
        options = {"fields": self.suite.looks, "draws": self.suite.draws}
        options |= {"signatures": self.suite.signatures}
        if until_stopped:
            return requests.perform_some(self.student, inputs_of(full), steps, **options)
        done = iter(
            requests.perform(self.student, inputs_of(full), steps, **options) if full else []
        )
        return [next(done) if script else [] for script in scripts]

    def script_misses(
        self, script: Script, results: list[Result], indexes: Sequence[int]
    ) -> list[CallMiss]:
        misses = []
        for at, (case, got) in enumerate(zip(script, results, strict=False)):
            if is_plainly_right(case, got) or self.is_spared(case, got):
                continue
            judge = Judge(
                rules=self.rules,
                returns=not case.is_free,
                misprints=self.misprints if case.prints else None,
                open_orders=self.suite.open_orders,
            )
            difference = judge.difference(case.input, case.expected, got)
            if difference and not self.is_accepted(case, difference):
                misses.append(
                    self.miss(indexes[at], case, got, difference, script[:at], results[:at])
                )
        return misses

    def miss(
        self,
        index: int,
        case: Case,
        got: Result,
        difference: str,
        earlier: Sequence[Case] = (),
        results: Sequence[Result] = (),
    ) -> CallMiss:
        # After a step has failed, the names that it should have bound are missing.
        has_failed = any(result.error for result in results)
        return CallMiss(
            index=index,
            standing=case.standing,
            difference=difference,
            is_flagrant=bool(got.error) and not has_failed and self.is_flagrant(case, got),
            case=case,
            got=got,
            earlier=earlier,
            earlier_results=results,
        )

    def is_flagrant(self, case: Case, got: Result) -> bool:
        is_absent = got.error is not None and got.error.kind in _ABSENT
        is_usual = case.standing in COUNTED
        return is_usual and (is_absent or self.student.never_started)

    def is_spared(self, case: Case, got: Result) -> bool:
        """Being slow, or recursing deep, on a large input costs nothing unless it is an example."""
        if not got.error or case.is_example:
            return False
        is_too_much = (got.error.limit or got.error.kind) in _TOO_MUCH
        return is_too_much and is_large(case)

    def is_accepted(self, case: Case, difference: str) -> bool:
        """Where the teacher's tests take another value, order or exception than the solution's,
        such a difference proves nothing on any input, unless the teacher has said that it does.
        """
        if not self.student.exercise.spec.tests or case.is_answered:
            return False
        if self._accepted is None:
            from graders.checks.pytests import leniency

            self._accepted = []
            self._accepted = leniency.accepted(self, self.example_misses())
        alike = (miss for miss in self._accepted if miss.difference == difference)
        is_general = difference != "failure" and not case.is_example
        return any(is_general or miss.case == case for miss in alike)

    def example_misses(self) -> list[CallMiss]:
        own = [at for at, script in enumerate(self.suite.scripts) if script[0].is_example]
        scripts = [self.suite.scripts[at] for at in own]
        return [
            miss
            for at, script, results in zip(own, scripts, self.perform(scripts), strict=True)
            for miss in self.script_misses(script, results, range(*self._starts[at : at + 2]))
        ]

    def script_up_to(self, index: int) -> Script:
        """The steps that lead to this one, without those that only look."""
        number = sum(start <= index for start in self._starts) - 1
        *earlier, last = self.suite.scripts[number][: index - self._starts[number] + 1]
        return [*(case for case in earlier if not case.is_probe), last]

    def written(self, index: int) -> str:
        script = self.script_up_to(index)
        raised = [bool(case.expected.raises) for case in script]
        return "\n".join(findings.written_script(self.notation, script, raised))

    def expected(self, index: int) -> str:
        expected = self.cases[index].expected
        return self._in_brief(self.cases[index], expected.raises, expected)

    def obtained(self, miss: CallMiss) -> str:
        failure = miss.got.error
        kind = printable(failure.limit or failure.kind) if failure else ""
        return self._in_brief(
            miss.case, kind if kind[:1].isupper() or not kind else f"<{kind}>", miss.got
        )

    def _in_brief(self, case: Case, raises: str, outcome: Expected | Result) -> str:
        if raises:
            return raises
        is_call = not isinstance(case.input, dict) or "call" not in case.input
        told = []
        if self.suite.returns if is_call else not case.is_free:
            told.append(self.notation.show(wire.decode(outcome.value)))
        if is_call and (self.suite.in_place or getattr(self.entry, "unchanged", False)):
            told += [f"→ {self.notation.show(v)}" for v in changes(outcome.after).values()]
        if self.suite.prints if is_call else case.prints:
            told.append(repr(findings.printed(outcome.printed)))
        return " ".join(told) or "None"

    def domain_in_words(self) -> list[Phrase]:
        from graders.checks.calls.drafts import domain_in_words

        return domain_in_words(self.schedule.oracle, self.name)

    def script_finding(self, miss: CallMiss) -> Finding:
        script, results = [*miss.earlier, miss.case], [*miss.earlier_results, miss.got]
        names = rules.own_names(self.schedule)
        finding = findings.of_script(
            self.student, self.notation, script, results, miss.difference, self.rules, names
        )
        return structs.replace(finding, counterexample=self.counterexample(script))

    def counterexample(self, case: Case | Script) -> Counterexample:
        """The same before and after an answer."""
        plain = partial(structs.replace, standing="vouched", is_answered=False)
        encoded = msgspec.json.encode(
            plain(case) if isinstance(case, Case) else [*map(plain, case)]
        )
        return Counterexample(self.name, encoded.decode())

    def fails_on(self, cases: Sequence[str]) -> list[bool]:
        decoded = [msgspec.json.decode(text, type=Case | list[Case]) for text in cases]
        calls = {at: one for at, one in enumerate(decoded) if isinstance(one, Case)}
        scripts = {at: one for at, one in enumerate(decoded) if not isinstance(one, Case)}
        misses = self.call_misses([*calls.values()], [*calls])
        performed = self.perform([*scripts.values()])
        for (at, script), results in zip(scripts.items(), performed, strict=True):
            misses += self.script_misses(script, results, [at] * len(script))
        failed = {miss.index for miss in misses if miss.is_certain and not miss.is_flagrant}
        return [at in failed for at in range(len(cases))]

    def call_misses(self, cases: list[Case], indexes: list[int]) -> list[CallMiss]:
        """Among single calls, which only a function has."""
        return []

    @cached_property
    def misprints(self) -> Misprints:
        def differs(expected: str, got: str, call: str) -> bool:
            lines = [
                [line.rstrip() for line in text.rstrip().split("\n")] for text in (expected, got)
            ]
            if lines[0] == lines[1] or self.entry.wording == "exact":
                return lines[0] != lines[1]
            if (declared := self._declared_values(expected, got)) is not None:
                return declared
            return self._printed.differs(expected, got, self.student.submission.files, call)

        return differs

    def _declared_values(self, expected: str, got: str) -> bool | None:
        """Where the spec's `values` are printed, whether one of them is wrong."""
        if not self.student.exercise.spec.values:
            return None
        from graders.checks.runs.recordings import Recordings

        reader = self.schedule.shared(Recordings).patterns
        if not reader.values_in(expected):
            return None
        return squash(expected) != squash(got) and any(reader.mismatches(expected, got))

    @cached_property
    def _printed(self) -> "Printed":
        from graders.checks.dialogue.printed import Printed

        calls = {c.expected.printed: _texts_in(wire.decode(c.input)) for c in self.suite.calls}
        steps = {
            case.expected.printed: " ".join(re.findall(r"'[^']*'", str(inputs_of([script]))))
            for script in self.suite.scripts
            for case in script
            if case.prints
        }
        return Printed(calls | steps)


def is_large(case: Case) -> bool:
    return any(trait.endswith(_LARGE) for trait in case.traits)


def is_plainly_right(case: Case, got: Result) -> bool:
    expected = case.expected
    is_same = not (got.error or expected.raises) and got.printed == expected.printed
    return is_same and is_identical(expected.value, got.value)


def _texts_in(value: Value) -> str:
    return " ".join(part for part in everything_in(value) if isinstance(part, str))
