"""The ways that a program goes on inputs that work, and on those that do not."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from graders.checks.calls.function import FunctionSubject
from graders.checks.calls.subject import CallSubject
from graders.checks.subject import COUNTED
from graders.oracle.frozen import Case
from graders.running.events import Jump, Result

T = TypeVar("T")
Way = frozenset[Jump]
_CALLS, _SCRIPTS = 40, 12
_SMALL_STEPS, _ALLOWANCE = 300, 3000


@dataclass
class Contrast:
    right: list[Way] = field(default_factory=list)
    wrong: list[Way] = field(default_factory=list)
    crashed: list[Way] = field(default_factory=list)


def contrast(subject: CallSubject) -> Contrast:
    """From a sample of the small inputs that count."""
    found = Contrast()
    with subject.student.telling_jumps():
        tried = _calls(subject) if isinstance(subject, FunctionSubject) else _scripts(subject)
        for results, is_right in tried:
            way = frozenset(jump for result in results for jump in result.jumps)
            failing = found.crashed if any(r.error for r in results[-1:]) else found.wrong
            (found.right if is_right else failing).extend([way] if way else [])
    return found


def _calls(subject: FunctionSubject) -> Iterator[tuple[list[Result], bool]]:
    missed = {miss.index for miss in subject.misses}
    usual = [(at, case) for at, case in enumerate(subject.suite.calls) if _is_usual(case)]
    cases = _spread([case for at, case in usual if at in missed], _CALLS // 5)
    cases += _spread([case for at, case in usual if at not in missed], _CALLS - len(cases))
    for case, got in zip(cases, subject.attempt(cases, _ALLOWANCE, go_on=True), strict=False):
        if not got.error or got.error.kind[:1].isupper():
            yield [got], not subject.compare([case], [got])


def _scripts(subject: CallSubject) -> Iterator[tuple[list[Result], bool]]:
    """A script that goes wrong counts up to there."""
    usual = [run for run in subject.script_runs if all(map(_is_usual, run[0]))]
    right = _spread([script for script, _, misses in usual if not misses], _SCRIPTS)
    cut = (script[: len(misses[0].earlier) + 1] for script, _, misses in usual if misses)
    wrong = _spread(list(cut), _SCRIPTS // 2)
    for at, results in enumerate(subject.perform([*right, *wrong])):
        yield results, at < len(right)


def _is_usual(case: Case) -> bool:
    return case.standing in COUNTED and case.expected.steps <= _SMALL_STEPS


def _spread(items: Sequence[T], most: int) -> list[T]:
    chosen: Iterable[int] = {at * len(items) // most for at in range(most)} if items else ()
    return [items[at] for at in sorted(chosen)]
