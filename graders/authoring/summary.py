"""What `grade new` says of the functions, classes and program that it has made."""

from collections.abc import Iterator

from graders.authoring.mutants import Strength
from graders.checks.calls import drafts, suites
from graders.checks.calls.reference import reference_of
from graders.checks.schedule import Schedule
from graders.course.calls import Class, Function, listed
from graders.course.checks import PROGRAM
from graders.oracle import Oracle
from graders.results import Phrase, say
from graders.values import Opaque, everything_in, reprs, wire

_FEWEST_CASES = 12
_MOST_SURVIVORS = 5
_SWITCHES = ("in_place", "unchanged", "prints", "any_order", "any_inner_order")


def warnings(oracle: Oracle) -> Iterator[Phrase]:
    """Where the cases are too few, or too much alike, to show much."""
    schedule = Schedule(oracle.solution, oracle)
    for name, entry in oracle.exercise.spec.entries.items():
        subject = schedule.subject(name)
        usual = [
            at for at, case in enumerate(subject.cases) if case.standing in ("vouched", "likely")
        ]
        if isinstance(entry, Function) and not suites.suite_of(oracle, name).parameters:
            continue
        if len(usual) < _FEWEST_CASES and not suites.suite_of(oracle, name).is_whole:
            yield say("thin.few", name=name, count=len(usual))
        elif len(results := {subject.expected(at) for at in usual[:: len(usual) // 200 + 1]}) < 2:
            yield say("thin.alike", name=name, result=min(results))
    for name in oracle.exercise.spec.functions:
        for call, result in drafts.function_cases(oracle, name).shown:
            given = everything_in(wire.decode(result.value))
            if any(isinstance(part, Opaque) and "…" in part.text for part in given):
                yield say("thin.too-large", call=reprs.show(call))


def about_entries(oracle: Oracle) -> Iterator[Phrase]:
    schedule = Schedule(oracle.solution, oracle)
    for name, entry in oracle.exercise.spec.entries.items():
        if getattr(entry, "variable", False):
            yield say("told.variable", name=name)
            continue
        subject, suite = schedule.subject(name), suites.suite_of(oracle, name)
        shown = sum(len({s.line for s in e.direct(name)}) for e in reference_of(oracle).examples)
        yield say("told.subject", name=name, examples=shown)
        if isinstance(entry, Class):
            yield say("told.members", names=", ".join(entry.members))
        yield from (say("told.item", text=line) for line in subject.domain_in_words())
        if entry.raises:
            yield say("told.raises", names=", ".join(listed(entry.raises)))
        if entry.tolerance:
            yield say("told.tolerance", tolerance=f"{entry.tolerance:g}")
        switches = (
            key for key in _SWITCHES if getattr(entry, key, None) or getattr(suite, key, None)
        )
        yield from (say(f"told.{key.replace('_', '-')}") for key in switches)
        unanswered = (at for at, case in enumerate(subject.cases) if case.standing == "unanswered")
        if (at := next(unanswered, None)) is not None and "\n" not in (call := subject.written(at)):
            yield say("told.crashes", call=call, error=subject.expected(at))
    if any(entry.ask for entry in oracle.exercise.spec.entries.values()):
        yield say("told.only-once")


def about_program(oracle: Oracle) -> Iterator[Phrase]:
    if oracle.exercise.spec.program:
        subject = Schedule(oracle.solution, oracle).subject(PROGRAM)
        shown = sum(case.is_example for case in subject.cases)
        found = len(subject.cases) - shown
        yield say("program.runs" if found else "program.shown", examples=shown, found=found)
        yield from (say("told.item", text=line) for line in subject.domain_in_words())


def about_tests(strength: Strength) -> Phrase | None:
    """What the generated inputs add to the teacher's tests."""
    missed, left = strength.missed_by_tests, len(strength.survivors)
    if missed is None or not (total := strength.caught + left):
        return None
    key = "miss-none" if not missed else "miss-then" if left < missed else "miss"
    return say(f"new-tests.{key}", missed=missed, total=total, left=left or say("new-tests.none"))


def about_mutants(strength: Strength) -> Iterator[Phrase]:
    if account := about_tests(strength):
        yield account
    elif total := strength.caught + len(strength.survivors):
        key = "told.survivors" if strength.survivors else "told.all-caught"
        yield say(key, caught=strength.caught, total=total)
    for edited in strength.survivors[:_MOST_SURVIVORS]:
        line = edited.mutant.line
        before, after = (
            s.split("\n")[line - 1].strip() for s in (edited.original, edited.mutant.source)
        )
        yield say("told.survivor", line=line, before=before, after=after)
    if more := strength.survivors[_MOST_SURVIVORS:]:
        yield say("told.more-survivors", count=len(more))
