"""The law that the order of a function's arguments changes nothing."""

from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks.calls import scripts
from graders.checks.calls.subject import CallMiss
from graders.checks.shrinker import counterexample
from graders.oracle.frozen import Case
from graders.results import Phrase, say
from graders.values import Value, reprs, wire
from graders.values import domains as d

if TYPE_CHECKING:
    from graders.checks.calls.function import FunctionSubject

Outcomes = list[tuple[str, str]]
"""Calls, each with its result."""


def asymmetry(subject: "FunctionSubject", shown: CallMiss, may_search: bool) -> list[Phrase]:
    """For a wrong function. If the call that is shown keeps the law, Hypothesis looks for another."""
    if pair := _broken_by(subject, shown.case.input):
        return [say("call.asymmetric", call=pair[1][0], got=pair[1][1])]
    if not may_search or subject.schedule.oracle.is_frozen or _is_known_to_hold(subject):
        return []
    from graders.checks.calls.drafts import function_cases

    inputs = function_cases(subject.schedule.oracle, subject.name).inputs
    domain = d.Record(kind="tuple", fields=tuple(inputs.domains.values()))

    def broken_by(arguments: tuple[Value, ...]) -> Outcomes:
        is_allowed = inputs.can_generate and inputs.holds(inputs.shapes.fullest(arguments))
        return _broken_by(subject, wire.encode([*arguments])) if is_allowed else []

    found = counterexample(domain, lambda arguments: bool(broken_by(arguments)), seed=0)
    if not (pair := found and broken_by(found)):
        return []
    (call, got), (other, other_got) = pair
    return [say("call.asymmetric-pair", call=call, got=got, other=other, other_got=other_got)]


def _is_known_to_hold(subject: "FunctionSubject") -> bool:
    """Where every input was tried, a function whose misses all have their mirror keeps the law."""
    wrong = {repr(miss.case.input): miss.got.value for miss in subject.misses}
    mirrored = {repr(miss.case.input[::-1]): miss.got.value for miss in subject.misses}
    return subject.suite.is_whole and wrong == mirrored


def _broken_by(subject: "FunctionSubject", arguments: wire.Wire) -> Outcomes:
    if not isinstance(arguments, list):
        return []
    cases = [Case(arguments), Case(arguments[::-1])]
    results = subject.attempt(cases)
    if len(results) < len(cases) or any(result.error for result in results):
        return []
    if not subject.judge.difference(cases[1].input, scripts.expected(results[0]), results[1]):
        return []
    calls = (structs.replace(subject.call(case), name=subject.own_name) for case in cases)
    show = subject.student.language.notation.show
    return [
        (reprs.show(call), show(wire.decode(result.value)))
        for call, result in zip(calls, results, strict=True)
    ]
