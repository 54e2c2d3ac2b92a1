"""A class's cases, changed for one program so that a fault which another check bears costs once."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import structs

from graders.checks import failures
from graders.checks.aliases import Aliases, Outcome, passes_with_aliases
from graders.checks.calls.objects import ClassSubject
from graders.checks.context import Context
from graders.checks.verdicts import Failed
from graders.course.calls import CONSTRUCTOR, Class
from graders.oracle.frozen import Case
from graders.running.events import Failure
from graders.values import Made, Source, steps

Call = Made | Source


def excused(context: Context[Any], subject: ClassSubject, entry: Class) -> ClassSubject | None:
    """The subject to judge in its place. None if it only lacks names that are paid for."""
    if entry.theirs:
        with suppress(Failed):
            subject = _with_their_arguments(context, subject, entry)

    def attempt(aliases: Aliases) -> Outcome:
        renamed = _rewritten(subject, entry, lambda _, call: _aliased(call, aliases))
        return not renamed.misses, _missing(renamed)

    return None if passes_with_aliases(context, _missing(subject), attempt) else subject


def _with_their_arguments(
    context: Context[Any], subject: ClassSubject, entry: Class
) -> ClassSubject:
    from graders.checks import spec_code
    from graders.checks.custom.trial import Attempt, Trial

    trial, theirs = context.schedule.shared(Trial), spec_code.find(context.exercise, entry.theirs)

    def given(case: Case, call: Call) -> Call:
        if case.part != CONSTRUCTOR or case.is_probe or not isinstance(call, Made):
            return call
        return structs.replace(call, arguments=tuple(theirs(trial, *call.arguments)))

    with trial.during(Attempt(context)):
        other = _rewritten(subject, entry, given)
    if other.suite == subject.suite:
        return subject
    # The solution cannot say what smaller arguments of theirs should give.
    context.shrinks = False
    return other


def _rewritten(
    subject: ClassSubject, entry: Class, change: Callable[[Case, Call], Call]
) -> ClassSubject:
    def changed(case: Case) -> Case:
        step = steps.decode(case.input)
        step = structs.replace(step, call=change(case, step.call))
        return structs.replace(case, input=steps.encode(step))

    scripts = [[*map(changed, script)] for script in subject.suite.scripts]
    suite = structs.replace(subject.suite, scripts=scripts)
    return ClassSubject(subject.schedule, subject.name, entry, suite)


def _aliased(call: Call, aliases: Aliases) -> Call:
    text = call.text if isinstance(call, Source) else f".{call.name}"
    for missing, alias in aliases.items():
        text = re.sub(rf"(?<=\.){re.escape(missing.rpartition('.')[2])}\b", alias, text)
    return Source(text) if isinstance(call, Source) else structs.replace(call, name=text[1:])


def _missing(subject: ClassSubject) -> Failure | None:
    absent = (failures.absent_member(miss.got.error) for miss in subject.misses)
    return next(filter(None, absent), None)
