"""A function against the reference's, over declared domains: swept whole when they are small."""

import ast
import itertools
import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import structs

from graders.checks import failures
from graders.checks.context import Context
from graders.checks.dialogue.playing import Dialogues
from graders.checks.plain import same, show
from graders.checks.verdicts import Fault, Faults
from graders.course.checks import SweepCheck
from graders.course.model import Domain
from graders.oracle import NotFrozen, Oracle
from graders.results import Finding, Phrase, Place, say
from graders.running.events import Result
from graders.text import printable, shorten, squash

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from graders.grading.schedule import Schedule

Case = tuple[Any, ...]
MAX_SWEPT = 10_000
_SHRINK_TRIES = 300


def faults(context: Context[SweepCheck]) -> Faults:
    return _Sweep(context).faults()


def gets_wrong(schedule: "Schedule", function: str, arguments: Sequence[object]) -> bool:
    """Whether a check of this function has shown that it is wrong on these arguments."""
    for check in schedule.checks.values():
        if (
            isinstance(check, SweepCheck)
            and check.function == function
            and check.points
            and check.counts
        ):
            schedule.result(check.id)
    return repr(tuple(arguments)) in schedule.shared(_wrong_calls, function)


def _wrong_calls(_schedule: "Schedule", _function: str) -> set[str]:
    return set()


def answers(oracle: Oracle, function: str, cases: Sequence[Sequence[object]]) -> list[Result]:
    trail, results = oracle.trail, list[Result]()
    trail.load()
    while rest := cases[len(results) :]:
        names = trail.program.spellings(function)
        results += trail.request({"op": "sweep", "names": names, "cases": rest})[: len(rest)]
        if failure := results[-1].error:
            call = f"calling {function} with {list(cases[len(results) - 1])}"
            raise oracle.broken(failures.of_failure(failure, trail.program), call)
    return results


class _Sweep:
    def __init__(self, trial: Context[SweepCheck]) -> None:
        self._trial, self._check = trial, trial.check
        self.name = trial.check.function
        self._domains = [trial.exercise.spec.domains[name] for name in trial.check.arguments]
        self._whole = _whole_domain(self._domains)

    def faults(self) -> Faults:
        trial = self._trial
        cases = trial.oracle.remember(trial.next_key(), list[Case], self._cases)
        expected = trial.oracle.remember(
            f"answers:{self._check.id}", None, lambda: answers(trial.oracle, self.name, cases)
        )
        got = trial.student.sweep(self.name, cases)
        wrong = [
            (case, wanted, result)
            for case, wanted, result in zip(cases, expected, got, strict=False)
            if result != wanted and self._differs(case, wanted, result)
        ]
        if not wrong:
            return
        trial.schedule.shared(_wrong_calls, self.name).update(
            repr(case)
            for case, wanted, result in wrong
            # None in place of False leads a game down the same path.
            if not result.error and (wanted.value or result.value is not None)
        )
        behaviour = [(case, self._outcome(result)) for case, _, result in wrong]
        yield Fault(behaviour, lambda: self._explain(cases, got, wrong))

    def _explain(self, cases: list[Case], got: list[Result], wrong: list[Any]) -> Finding:
        trial = self._trial
        case, wanted, result = min(wrong, key=lambda entry: _size(entry[0]))
        if trial.may_shrink and self._whole is None and not trial.oracle.is_frozen:
            case, wanted, result = self._shrink(case, wanted, result)
        finding = self._finding(case, wanted, result)
        if self._whole is not None and not got[-1].error:
            notes = self._overview(
                case, {entry[0] for entry in wrong}, dict(zip(cases, got, strict=True))
            )
            finding = structs.replace(finding, notes=finding.notes + notes)
        return finding

    def _cases(self) -> list[Case]:
        from graders.checks import search

        examples = [tuple(map(ast.literal_eval, example)) for example in self._check.examples]
        # Hypothesis's cases come in any order, which a function with a memory gets wrong.
        generated = search.generate(self._strategy(), self._check.cases, self._trial.seed)
        cases = [*(self._whole or _corners(self._domains)), *examples, *generated]
        return list(filter(self._is_specified, cases))

    def _is_specified(self, case: Case) -> bool:
        return not self._check.distinct or len(set(map(repr, case))) == len(case)

    def _strategy(self) -> "SearchStrategy[Case]":
        from hypothesis import strategies as st

        def of(domain: Domain) -> "SearchStrategy[Any]":
            sizes: dict[str, Any] = {"min_size": domain.min, "max_size": domain.max}
            if domain.type == "list":
                return st.lists(of(self._trial.exercise.spec.domains[domain.items or ""]), **sizes)
            if domain.type == "text":
                return st.lists(st.sampled_from(domain.alphabet), **sizes).map("".join)
            return (
                st.booleans() if domain.type == "boolean" else st.integers(domain.min, domain.max)
            )

        return st.tuples(*map(of, self._domains))

    def _shrink(self, *smallest: Any) -> tuple[Case, Result, Result]:
        trial, found = self._trial, [smallest]

        def fails(case: Case) -> bool:
            wanted = answers(trial.oracle, self.name, [case])[0]
            result = trial.student.sweep(self.name, [case])[0]
            if differs := self._differs(case, wanted, result):
                found.append((case, wanted, result))
            return differs

        trial.shrink(self._strategy(), fails, _SHRINK_TRIES)
        return min(found, key=lambda entry: _size(entry[0]))

    def _differs(self, case: Case, wanted: Result, result: Result) -> bool:
        if result.error or not self._is_specified(case):
            return self._is_specified(case)
        if not self._check.prints:
            return not same(wanted.value, result.value)
        printed = printable(result.printed)
        if squash(wanted.printed) == squash(printed):
            return False
        reader = self._trial.schedule.shared(Dialogues).reader
        return not reader.values_in(wanted.printed) or any(
            reader.mismatches(wanted.printed, printed)
        )

    def _definition(self) -> list[Place]:
        student = self._trial.student
        name = student.own_name(self.name)
        header = re.compile(rf"\b(def|boolean|void|int|long|double|char|String) +{name} *\(")
        found = (
            Place(file, number)
            for file, source in student.submission.own_sources().items()
            for number, line in enumerate(failures.source_lines(file, source), 1)
            if header.search(line)
        )
        return failures.locate(list(itertools.islice(found, 1)), student)

    def _outcome(self, result: Result) -> object:
        if result.error:
            return "error"
        if self._check.prints:
            return self._trial.schedule.shared(Dialogues).reader.values_in(
                printable(result.printed)
            )
        return show(int(result.value) if isinstance(result.value, bool) else result.value)

    def _label(self, function: str, value: object) -> str:
        try:
            return str(answers(self._trial.oracle, function, [[value]])[0].value)
        except NotFrozen:
            return repr(value)

    def _finding(self, case: Case, wanted: Result, result: Result) -> Finding:
        prints = self._check.prints
        if result.error:
            finding = failures.of_failure(result.error, self._trial.student)
            if result.error.kind == "missing" or self._trial.student.never_started:
                return finding
        else:
            finding = Finding(
                summary=self._summary(wanted, result),
                expected=_printed(wanted) if prints else self._show(wanted.value),
                got=_printed(result) if prints else self._show(result.value),
            )
        labels = [
            self._label(domain.label, value)
            for domain, value in zip(self._domains, case, strict=True)
            if domain.label
        ]
        return structs.replace(
            finding,
            calls=[self._call(case)],
            labels=labels,
            places=finding.places or self._definition(),
        )

    def _summary(self, wanted: Result, result: Result) -> Phrase:
        if self._check.prints:
            returns = not result.printed.strip() and result.value is not None
            return say("call.returns-instead" if returns else "call.wrong-print", name=self.name)
        if result.value is None:
            return say(
                "call.prints-instead" if result.printed.strip() else "call.none", name=self.name
            )
        if isinstance(result.value, str) and squash(result.value) == squash(show(wanted.value)):
            return say("call.text-instead", name=self.name)
        return say("call.wrong-result", name=self.name)

    def _overview(self, case: Case, wrong: set[Case], got: dict[Case, Result]) -> list[Phrase]:
        notes = [say("call.wrong-count", wrong=len(wrong), total=len(got))]
        if "symmetric" in self._check.laws and not same(got[case].value, got[case[::-1]].value):
            mirror = self._show(got[case[::-1]].value)
            notes.append(say("call.asymmetric", call=self._call(case[::-1]), got=mirror))
        return notes

    def _show(self, value: object) -> str:
        is_java_boolean = self._trial.student.submission.language == "java" and isinstance(
            value, bool
        )
        return show(value).lower() if is_java_boolean else show(value)

    def _call(self, case: Case) -> str:
        return f"{self._trial.student.own_name(self.name)}({', '.join(map(repr, case))})"


def _printed(result: Result) -> str:
    return shorten(printable(result.printed).strip(), 200)


def _choices(domain: Domain) -> Sequence[object] | None:
    if domain.type == "boolean":
        return (False, True)
    return range(domain.min, domain.max + 1) if domain.type == "integer" else None


def _whole_domain(domains: list[Domain]) -> list[Case] | None:
    sizes = [2 if d.type == "boolean" else d.max - d.min + 1 for d in domains]
    choices = [choice for domain in domains if (choice := _choices(domain)) is not None]
    if len(choices) < len(domains) or math.prod(sizes) > MAX_SWEPT:
        return None
    return list(itertools.product(*choices))


def _corners(domains: list[Domain]) -> list[Case]:
    """Boundaries must not be left to luck."""
    if any(domain.type != "integer" for domain in domains):
        return []
    edges = [
        sorted(n for n in {d.min, d.min + 1, -1, 0, 1, d.max - 1, d.max} if d.min <= n <= d.max)
        for d in domains
    ]
    return list(itertools.islice(itertools.product(*edges), MAX_SWEPT))


def _size(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple | list | str):
        parts = [(0, [], ord(c)) for c in value] if isinstance(value, str) else map(_size, value)
        return (len(value), list(parts), 0)
    return (0, [], abs(value) * 2 + (value < 0) if isinstance(value, int | float) else 0)
