"""From a function's misses to the one call that its author is shown."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks.calls import findings, requests, rules
from graders.checks.calls.subject import CallMiss
from graders.checks.subject import COUNTED, UNKNOWN
from graders.oracle.frozen import Case
from graders.results import Finding, Phrase, say
from graders.running.events import Result
from graders.running.program import OutOfPatience
from graders.text import printable, shorten
from graders.values.smaller import size
from graders.values.steps import Step

if TYPE_CHECKING:
    from graders.checks.calls.function import FunctionSubject

_HISTORIES, _COMPARED = 30, 200


def explain(
    subject: "FunctionSubject", charged: list[CallMiss], misses: list[CallMiss], is_first: bool
) -> Finding:
    """The first part to be explained leads the report, so it shows the smallest miss of all."""
    is_stopped = _is_stopped(charged[0].got)
    among = charged if is_stopped or not is_first else [*charged[:_COMPARED], *_firsts(misses)]
    candidates = [m for m in among[: _COMPARED + 4] if m.index < len(subject.suite.calls)]
    miss = _isolated(subject, min(candidates, key=partial(_size, subject)))
    if is_first and not (miss.earlier or _is_stopped(miss.got) or subject.suite.is_whole):
        miss = _shrunk(subject, miss)
    finding = _finding(subject, miss)
    if not finding.calls:
        return finding
    notes = [
        *finding.notes,
        *rules.text_identity(subject.schedule, subject.own_name),
        *_about_examples(subject, charged, miss),
        *_about_all(subject, misses),
    ]
    if "symmetric" in subject.function.laws and not miss.got.error:
        from graders.checks.calls.symmetry import asymmetry

        notes += asymmetry(subject, miss, may_search=is_first)
    return structs.replace(finding, notes=notes)


def _size(subject: "FunctionSubject", miss: CallMiss) -> tuple[int, float]:
    key = f"size:{subject.name}:{miss.case.input!r}"
    return subject.schedule.oracle.remember(key, None, lambda: size(subject.call(miss.case)))


def _finding(subject: "FunctionSubject", miss: CallMiss) -> Finding:
    calls = [subject.call(case) for case in (*miss.earlier, miss.case)]
    is_its_language = subject.student.exercise.spec.entry.endswith(subject.student.language.suffix)
    declared = subject.suite.parameters if is_its_language else []
    parameters = declared or rules.parameters(subject.schedule, subject.own_name)
    outcomes = miss.case.expected, miss.got
    finding = findings.of_call(
        subject.student,
        subject.notation,
        subject.judge,
        miss.difference,
        calls,
        parameters,
        outcomes,
    )
    if not finding.calls:
        return finding
    labels = zip(subject.suite.labels, calls[-1].arguments, strict=False)
    return structs.replace(
        finding,
        labels=[known.get(repr(value), repr(value)) for known, value in labels if known],
        cause=finding.cause or f"calls:{subject.name}:{miss.difference == 'exception'}",
        counterexample=None if miss.earlier else subject.counterexample(miss.case),
    )


def _about_examples(
    subject: "FunctionSubject", charged: list[CallMiss], shown: CallMiss
) -> Iterator[Phrase]:
    example = next((miss.case for miss in charged if miss.case.is_example), shown.case)
    if example.input != shown.case.input and "\n" not in subject.text(example):
        call = Step(structs.replace(subject.call(example), name=subject.own_name))
        yield say("call.example-too", call=shorten(printable(subject.notation.step(call)), 300))


def _about_all(subject: "FunctionSubject", misses: list[CallMiss]) -> Iterator[Phrase]:
    """Where every input was tried: how many go wrong."""
    if not subject.suite.is_whole or any(miss.got.error for miss in misses):
        return
    wrong, total = (
        {repr(c.input) for c in own} for own in ([m.case for m in misses], subject.cases)
    )
    yield say("call.wrong-count", wrong=len(wrong), total=len(total))


def _isolated(subject: "FunctionSubject", miss: CallMiss) -> CallMiss:
    """With only the earlier calls that it needs: a function may keep things between calls."""
    earlier = list(miss.earlier)
    if not earlier or _is_stopped(miss.got):
        return structs.replace(miss, earlier=())
    singles = ([case] for case in [miss.case, *earlier[::-1]][:_HISTORIES])
    with suppress(OutOfPatience):
        for history in ([], *singles, earlier):
            cases = [*history, miss.case]
            found = subject.compare(cases, subject.attempt(cases))
            if found and len(found[0].earlier) == len(history):
                return found[0]
    return miss


def _shrunk(subject: "FunctionSubject", miss: CallMiss) -> CallMiss:
    if subject.schedule.oracle.is_frozen:
        return miss
    from graders.checks.calls.drafts import smaller_calls
    from graders.checks.shrinker import shrunk

    standings: Collection[str] = (miss.standing, "vouched")
    standings = COUNTED if subject.is_wrong and miss.standing != "beyond" else standings
    smaller = partial(smaller_calls, subject, standings)

    def first_failure(cases: list[Case]) -> CallMiss | None:
        found = subject.compare(cases, subject.attempt(cases))
        alike = (one for one in found if one.is_certain == miss.is_certain)
        better = next((_isolated(subject, one) for one in alike if one.difference != UNKNOWN), None)
        return better if better and not better.earlier else None

    return shrunk(miss, lambda one: smaller(one.case), first_failure, tries=2000, batch=150)


def _firsts(misses: list[CallMiss]) -> list[CallMiss]:
    """The smallest of each part that did not have to be stopped."""
    sound = (miss for miss in reversed(misses) if not _is_stopped(miss.got))
    return [*{miss.case.part: miss for miss in sound}.values()]


def _is_stopped(got: Result) -> bool:
    return bool(got.error) and not requests.is_exception(got.error)
