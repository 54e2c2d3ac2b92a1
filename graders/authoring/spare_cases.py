"""More cases than a grade has time for, from Hypothesis and from our generator, to catch mutants."""

from contextlib import suppress
from typing import Any

from hypothesis import strategies as st
from msgspec import structs

from graders.checks import search
from graders.checks.calls import drafts, suites
from graders.checks.calls.inputs import Inputs
from graders.checks.runs import drafts as runs
from graders.checks.schedule import Schedule
from graders.checks.subject import Subject
from graders.oracle import Oracle
from graders.oracle.frozen import Suite
from graders.values import Made
from graders.values.shrinking import size
from graders.values.strategies import strategy

_FROM_HYPOTHESIS = 0.25
"""Of the cases. Each of its own takes about ten times as long."""


class SpareCases:
    def __init__(self, oracle: Oracle, count: int) -> None:
        """`count` is for each function."""
        self._oracle, self._count = oracle, count
        self._suites: dict[str, Suite] = {}
        self.used: list[str] = []

    def catch(self, mutant: Schedule, key: str) -> bool:
        """With an input that is already `used`, if one does it, or else with the smallest."""
        subject = self._subject(mutant, key)
        misses = [miss for miss in subject.survey() if miss.is_certain] if subject.cases else []
        texts = sorted((subject.written(miss.index) for miss in misses), key=len)
        self.used += texts[:1] if {*texts}.isdisjoint(self.used) else []
        return bool(texts)

    def _subject(self, mutant: Schedule, key: str) -> Subject[Any]:
        if not (entry := self._oracle.exercise.spec.entries.get(key)):
            return runs.spare_subject(mutant)
        if key not in self._suites:
            self._suites[key] = self._suite(key)
        return suites.subject_with(mutant, key, entry, self._suites[key])

    def _suite(self, key: str) -> Suite:
        oracle, suite = self._oracle, suites.suite_of(self._oracle, key)
        if key in oracle.exercise.spec.classes:
            scripts = drafts.class_cases(oracle, key).drawn("spare")
            usual = [script for script in scripts if not any(case.traits for case in script)]
            return structs.replace(suite, scripts=usual)
        source = drafts.function_cases(oracle, key)
        calls: list[Made] = []
        if source.inputs.can_generate and not suite.is_whole:
            calls += _from_hypothesis(source.inputs, int(self._count * _FROM_HYPOTHESIS))
            calls += source.inputs.random(source.generator("spare"), self._count - len(calls))
        cases = [case for case in source.cases(sorted(calls, key=size)) if not case.traits]
        return structs.replace(suite, calls=cases, scripts=[])


def _from_hypothesis(inputs: Inputs, count: int) -> list[Made]:
    arguments = st.tuples(*(strategy(inputs.domains[name]) for name, _ in inputs.shape))
    # A set or a dict may draw what cannot be hashed.
    with suppress(search.Unsatisfiable, TypeError):
        return [
            inputs.call(inputs.shape, values) for values in search.generate(arguments, count, 0)
        ]
    return []
