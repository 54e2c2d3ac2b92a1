"""The checks of `functions` and `classes`: each entry's suite, and its subject in a program."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from msgspec import structs

from graders.checks import assessment
from graders.checks.calls.function import FunctionSubject
from graders.checks.calls.subject import CallSubject
from graders.checks.context import Context
from graders.checks.verdicts import Faults
from graders.course.calls import Class, Function, Graded
from graders.course.checks import CallsCheck, ObjectsCheck
from graders.oracle import Oracle
from graders.oracle.frozen import Case, Suite
from graders.running.program import OutOfPatience
from graders.values import Value, wire

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule


def faults(context: Context[CallsCheck] | Context[ObjectsCheck]) -> Faults:
    check = context.check
    for key in check.entries:
        if subject := _subject_to_judge(context, key):
            if check.part != "work":
                yield from assessment.faults(context, subject, check.part)
            if isinstance(subject, FunctionSubject) and subject.function.work:
                from graders.checks.calls import work

                yield from work.faults(context, subject)
    if check.law:
        from graders.checks.custom import plans

        yield from plans.faults(context)


def _subject_to_judge(context: Context[Any], key: str) -> CallSubject | None:
    schedule = context.schedule
    if schedule.is_counted_in(context.exercise.spec.entries[key].counted_in):
        return None
    subject = schedule.shared(subject_of, key)
    if isinstance(subject.entry, Class) and subject.misses:
        from graders.checks.calls.allowances import excused

        return excused(context, subject, subject.entry)  # type: ignore[arg-type]
    return subject


def subject_of(schedule: "Schedule", key: str) -> CallSubject:
    """What a student's own tests leave behind, such as a count of objects, costs nothing."""
    oracle = schedule.oracle
    entry, suite = oracle.exercise.spec.entries[key], suite_of(oracle, key)
    subject = subject_with(schedule, key, entry, suite)
    with suppress(OutOfPatience):
        if (bare := schedule.shared(_without_own_tests)) and subject.misses:
            return min(subject, subject_with(bare, key, entry, suite), key=_how_wrong)
    return subject


def _without_own_tests(schedule: "Schedule") -> "Schedule | None":
    twin = None if schedule.student.is_trusted else schedule.student.without_own_tests()
    return type(schedule)(twin, schedule.oracle, shrinks=schedule.shrinks) if twin else None


def _how_wrong(subject: CallSubject) -> tuple[int, int]:
    return sum(miss.standing == "vouched" for miss in subject.misses), len(subject.misses)


def subject_with(schedule: "Schedule", key: str, entry: Graded, suite: Suite) -> CallSubject:
    if isinstance(entry, Function):
        return FunctionSubject(schedule, key, entry, suite)
    from graders.checks.calls.objects import ClassSubject

    return ClassSubject(schedule, key, entry, suite)  # type: ignore[arg-type]


def suite_of(oracle: Oracle, key: str) -> Suite:
    def settled() -> Suite:
        from graders.checks.calls import drafts

        return drafts.settled(oracle, key)

    suite = oracle.suite(key, settled)
    if not oracle.exercise.waived:
        return suite
    return oracle.remember(f"waived:{key}", None, lambda: _unwaived(oracle, key, suite))


def _unwaived(oracle: Oracle, key: str, suite: Suite) -> Suite:
    from graders.checks.calls import kinds

    waived, name = (
        oracle.exercise.waived,
        getattr(oracle.exercise.spec.entries[key], "name", "") or key,
    )

    def is_kept(case: Case) -> bool:
        return kinds.of_step(name, case, bool(case.expected.raises)).isdisjoint(waived)

    calls = [case for case in suite.calls if kinds.of_call(name, suite, case).isdisjoint(waived)]
    scripts = [[*takewhile(is_kept, script)] for script in suite.scripts]
    return structs.replace(suite, calls=calls or suite.calls, scripts=[*filter(None, scripts)])


def for_a_kit(suite: Suite, hidden_parts: Collection[str]) -> Suite:
    """Without the inputs that do not count, or that only a hidden check bears."""

    def counts(case: Case) -> bool:
        is_hidden = case.part in hidden_parts or (case.is_example and "examples" in hidden_parts)
        return case.standing not in ("outside", "unanswered") and not is_hidden

    cut = (takewhile(lambda case: counts(case) or case.is_probe, one) for one in suite.scripts)
    scripts = [[*filter(counts, script)] for script in cut]
    return structs.replace(
        suite, calls=[*filter(counts, suite.calls)], scripts=[*filter(None, scripts)]
    )


def gets_wrong(schedule: "Schedule", function: str, arguments: Sequence[Value]) -> bool:
    """Whether a check with points has shown that this function is wrong on these arguments."""
    return repr(wire.encode([*arguments])) in schedule.shared(_wrong_calls, function)


def _wrong_calls(schedule: "Schedule", function: str) -> set[str]:
    functions = schedule.student.exercise.spec.functions
    keys = {
        check.calls
        for check in schedule.checks.values()
        if isinstance(check, CallsCheck) and check.points and check.counts
        if function in (check.calls, functions[check.calls].name)
        if schedule.result(check.id).status == "failed"
    }
    return {
        repr(miss.case.input)
        for key in keys
        for miss in assessment.counted_misses(schedule.shared(subject_of, key))
        # None in place of False leads a game down the same path.
        if not miss.got.error and (miss.case.expected.value or miss.got.value is not None)
    }
