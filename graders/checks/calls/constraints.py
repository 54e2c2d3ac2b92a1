"""What a spec asks of the way in which something is written: `forbid` and `recursive`."""

from typing import TYPE_CHECKING

from graders.checks import failures
from graders.course.calls import Function, Graded, listed
from graders.languages.routines import Parameter, Routines, is_recursive, routines_of, use_of
from graders.results import Finding, Place, say

if TYPE_CHECKING:
    from graders.grading.schedule import Schedule


def breach(schedule: "Schedule", name: str, graded: Graded) -> Finding | None:
    forbidden = (*listed(schedule.student.exercise.spec.forbid), *listed(graded.forbid))
    must_recur = isinstance(graded, Function) and graded.recursive
    if not (forbidden or must_recur):
        return None
    routines, name = schedule.shared(_routines), schedule.student.own_name(name)
    for word in forbidden:
        if place := use_of(routines, name, word):
            return Finding(
                summary=say("call.forbidden", name=name, forbidden=word),
                places=failures.locate([place], schedule.student),
                cause=f"forbidden:{place.file}:{place.line}",
            )
    if must_recur and name in routines and not is_recursive(routines, name):
        summary = say("call.not-recursive", name=name)
        return Finding(
            summary=summary, places=definition(schedule, name), cause=f"iterative:{name}"
        )
    return None


def program_breach(schedule: "Schedule") -> Finding | None:
    """A console program may not use what the whole exercise forbids, anywhere."""
    forbidden, student = listed(schedule.student.exercise.spec.forbid), schedule.student
    routines = schedule.shared(_routines) if forbidden else {}
    for word in forbidden:
        if place := next(filter(None, (use_of(routines, name, word) for name in routines)), None):
            return Finding(
                summary=say("call.forbidden", name=student.submission.entry, forbidden=word),
                places=failures.locate([place], student),
                cause=f"forbidden:{place.file}:{place.line}",
            )
    return None


def definition(schedule: "Schedule", name: str) -> list[Place]:
    routine = schedule.shared(_routines).get(name)
    return failures.locate([routine.place] if routine else [], schedule.student)


def parameters(schedule: "Schedule", name: str) -> list[Parameter]:
    routine = schedule.shared(_routines).get(name)
    return routine.parameters if routine else []


def own_names(schedule: "Schedule") -> set[str]:
    """What a script about this program has to import."""
    spec = schedule.student.exercise.spec
    defined = (
        name for name, routine in schedule.shared(_routines).items() if routine.kind != "variable"
    )
    return {*spec.called_names, *(name.partition(".")[0] for name in defined)}


def _routines(schedule: "Schedule") -> Routines:
    return routines_of(schedule.student.submission)
