"""More cases than a grade has time for, from Hypothesis and from our generator, to catch mutants."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, groupby, islice, starmap
from typing import Any, TypeVar

from hypothesis import strategies as st
from msgspec import structs

from graders.checks import search
from graders.checks.calls import drafts, suites
from graders.checks.calls.bold import calls_with_constants
from graders.checks.calls.inputs import Inputs
from graders.checks.calls.scripts import Script
from graders.checks.dialogue.cases import Case
from graders.checks.runs import drafts as runs
from graders.checks.runs.prompts import PromptDomain
from graders.checks.runs.reference import Observed
from graders.checks.runs.replies import replies
from graders.checks.runs.search import Search
from graders.checks.runs.solution_player import Plan, plan_of
from graders.checks.schedule import Schedule
from graders.checks.subject import Subject
from graders.course.calls import CONSTRUCTOR
from graders.oracle import Oracle
from graders.oracle.frozen import Suite
from graders.running.dialogue import Run
from graders.values import Made
from graders.values.smaller import size
from graders.values.strategies import strategy

T = TypeVar("T")
_MAX_CALLS, _MODELS = 8, 6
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
            return runs.spare_subject(mutant, _drawn_runs)
        if key not in self._suites:
            self._suites[key] = self._suite(key)
        return suites.subject_with(mutant, key, entry, self._suites[key])

    def _suite(self, key: str) -> Suite:
        oracle, suite = self._oracle, suites.suite_of(self._oracle, key)
        if key in oracle.exercise.spec.classes:
            return structs.replace(suite, scripts=self._scripts(key))
        source = drafts.function_cases(oracle, key)
        calls: list[Made] = []
        if source.inputs.can_generate and not suite.is_whole:
            calls += _from_hypothesis(_calls(source.inputs), int(self._count * _FROM_HYPOTHESIS))
            calls += source.inputs.random(source.generator("spare"), self._count - len(calls))
            calls += islice(calls_with_constants(source.inputs), self._count)
        cases = [case for case in source.cases(sorted(calls, key=size)) if not case.traits]
        return structs.replace(suite, calls=cases, scripts=[])

    def _scripts(self, key: str) -> list[Script]:
        if not self._oracle.exercise.spec.classes[key].allows_any_script:
            return []
        source = drafts.class_cases(self._oracle, key)
        scripts, members = source.drawn("spare"), source.members
        calls = {name: _calls(one) for name, one in members.inputs.items() if one.can_generate}
        if CONSTRUCTOR in calls:
            actions = st.one_of([calls[name] for name in members.actions if name in calls])
            rows = st.tuples(
                calls[CONSTRUCTOR], st.lists(actions, max_size=_MAX_CALLS * (not actions.is_empty))
            )
            found = _from_hypothesis(rows, int(len(scripts) * _FROM_HYPOTHESIS) + 1)
            scripts += source.performed([start, *rest] for start, rest in found)
        return [script for script in scripts if not any(case.traits for case in script)]


def _calls(inputs: Inputs) -> st.SearchStrategy[Made]:
    arguments = st.tuples(*(strategy(inputs.domains[name]) for name, _ in inputs.shapes.all[0]))
    return arguments.map(inputs.shapes.fullest).filter(inputs.holds)


def _drawn_runs(source: Search) -> Iterator[Observed]:
    models = [_runs_like(case, source.inputs.takes) for case in source.models()[:_MODELS]]
    drawn = _from_hypothesis(st.one_of(models), int(source.room * _FROM_HYPOTHESIS))
    return starmap(source.player.follow, drawn)


def _runs_like(
    model: Case, takes: Mapping[str, PromptDomain]
) -> st.SearchStrategy[tuple[Run, Plan]]:
    """With other lines, arguments and draws. A loop goes round any number of times, and ends alike."""

    def line(name: str, usual: str) -> st.SearchStrategy[str]:
        if name not in takes or not takes[name].forms or usual in model.run.files:
            return st.just(usual)
        return st.just(usual) | strategy(takes[name].domain).map(str)

    def turns(name: str, same: Plan) -> st.SearchStrategy[Plan]:
        first, last = (st.tuples(st.just(name), line(*pair)) for pair in (same[0], same[-1]))
        if len(same) == 1:
            return last.map(lambda pair: [pair])
        return st.lists(first, max_size=_MAX_CALLS).map(lambda pairs: [*pairs, same[-1]])

    arguments = st.tuples(*(line(r.name, r.line) for r in replies(model) if not r.step))
    draws = st.tuples(*(st.floats(0, 0.999) for _ in model.sizes[:_MAX_CALLS]))
    run = st.builds(Run, st.just(()), arguments, st.just(model.run.files), draws)
    groups = groupby(plan_of(model), key=lambda pair: pair[0])
    parts = st.tuples(*(turns(name, [*same]) for name, same in groups))
    return st.tuples(run, parts.map(lambda lists: [*chain(*lists)]))


def _from_hypothesis(cases: st.SearchStrategy[T], count: int) -> list[T]:
    # A set or a dict may draw what cannot be hashed.
    with suppress(search.Unsatisfiable, TypeError):
        return search.generate(cases, count, 0)
    return []
