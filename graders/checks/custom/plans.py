"""A check in Python, case by case: only those that no plan passes are run."""

from graders.checks.context import Context
from graders.checks.plans import Plan, replies_alike
from graders.checks.verdicts import Faults
from graders.course.checks import Check
from graders.oracle import NotFrozen


def faults(context: Context[Check]) -> Faults:
    passed = _passed(context)
    if not (passed and all(passed)):
        from graders.checks.custom import runner

        yield from runner.faults(context, passed)


def _passed(context: Context[Check]) -> list[bool]:
    """For each case, whether the program is sure to pass it. It may be empty."""
    student, oracle = context.student, context.oracle
    if not student.language.has_objects or not oracle.exercise.spec.entry.endswith(
        student.language.suffix
    ):
        return []

    def record() -> list[Plan | None]:
        from graders.checks.custom.rehearsal import rehearse

        return rehearse(context)

    try:
        plans = oracle.remember(f"plans:{context.check.id}", list[Plan | None], record)
    except NotFrozen:
        return []
    status = context.schedule.result
    usable = {
        index: plan
        for index, plan in enumerate(plans)
        if plan and all(status(other).status == "passed" for other in plan.relies_on)
    }
    alike = replies_alike(student, usable)
    return [index in alike for index in range(len(plans))]
