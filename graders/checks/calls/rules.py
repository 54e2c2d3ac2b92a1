"""Rules on how a program works, as opposed to what it gives: those of the spec, and those to ask."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks import failures
from graders.checks.calls import requests
from graders.checks.calls.judge import Accepts, Judge
from graders.course.calls import Function, Graded, listed
from graders.languages.routines import TEXT_IDENTITY, Routines, is_recursive, routines_of, use_of
from graders.oracle.frozen import Case
from graders.results import Finding, Phrase, Place, say
from graders.values import Items, Value, everything_in, parts, wire

if TYPE_CHECKING:
    from graders.checks.calls.function import FunctionSubject
    from graders.checks.schedule import Schedule

_SORTING = ("sort", "sorted")
_SHORT_CUTS = (
    _SORTING,
    ("min", "max"),
    ("sum",),
    ("reverse", "reversed"),
    ("count", "Counter"),
    ("index", "find", "indexOf", "bisect", "binarySearch"),
    ("bin", "oct", "hex", "toBinaryString"),
    ("pow", "gcd", "lcm", "factorial", "comb", "prod", "sqrt", "isqrt"),
    ("eval",),
    ("itertools", "statistics", "heapq"),
)
"""Each does the work of a loop that an exercise may be there to have written."""
_SAMPLE = 60


def forbidden_use(schedule: "Schedule", name: str, entry: Graded) -> Finding | None:
    forbidden = (*listed(schedule.student.exercise.spec.forbid), *listed(entry.forbid))
    own = schedule.student.own_name(name) if forbidden else name
    return _first_use(schedule, forbidden, [own], own)


def program_breach(schedule: "Schedule") -> Finding | None:
    """A console program may not use what the whole exercise forbids, anywhere."""
    forbidden, entry = (
        listed(schedule.student.exercise.spec.forbid),
        schedule.student.submission.entry,
    )
    return _first_use(
        schedule, forbidden, [*schedule.shared(_routines)] if forbidden else [], entry
    )


def _first_use(
    schedule: "Schedule", forbidden: tuple[str, ...], names: list[str], user: str
) -> Finding | None:
    for word in forbidden:
        uses = (use_of(schedule.shared(_routines), name, word) for name in names)
        if place := next(filter(None, uses), None):
            return Finding(
                summary=say("call.forbidden", name=user, forbidden=word),
                places=failures.locate([place], schedule.student),
                cause=f"forbidden:{place.file}:{place.line}",
            )
    return None


def lack_of_recursion(subject: "FunctionSubject") -> Finding | None:
    if not subject.function.recursive or _recurs(subject):
        return None
    name = subject.own_name
    places = definition(subject.schedule, name)
    return Finding(
        summary=say("call.not-recursive", name=name), places=places, cause=f"iterative:{name}"
    )


def _recurs(subject: "FunctionSubject") -> bool:
    """Judged on what runs, in calls where the solution recurs. With no result, it may well."""
    usual = subject.usual_calls
    sample = [case for case in usual if case.recurs] or usual[:: len(usual) // _SAMPLE + 1]
    results = subject.attempt(sample[::-1], go_on=True, recursion=True)
    return any(result.value for result in results) or all(result.error for result in results)


def habits(subject: "FunctionSubject") -> Iterator[str]:
    """The rules that the solution keeps and this program does not, by their keys."""
    entry, usual = subject.function, [c for c in subject.usual_calls if not c.expected.raises]
    yield from _liberties(subject, usual)
    if not entry.recursive and any(case.recurs for case in usual) and not _recurs(subject):
        yield "recursive"
    yield from _short_cuts(subject)
    if not entry.work:
        from graders.checks.calls.work import is_outgrown

        yield from ["work"] if is_outgrown(subject) else []


def _liberties(subject: "FunctionSubject", usual: list[Case]) -> Iterator[str]:
    """The keys under which a stricter judge would refuse some of its right results."""
    sample = [case for case in usual if case.is_example] + usual[:: len(usual) // _SAMPLE + 1]
    results = subject.attempt(sample, go_on=True, after=True, budget=500_000)
    pairs = zip(sample, results, strict=False)
    right = [(c, got) for c, got in pairs if not subject.judge.difference(c.input, c.expected, got)]
    for rule, strict in _stricter_judges(subject, usual, sample).items():
        if any(strict.difference(case.input, case.expected, got) for case, got in right):
            yield rule


def _stricter_judges(
    subject: "FunctionSubject", usual: list[Case], sample: list[Case]
) -> dict[str, Judge]:
    judge, rules, stricter = subject.judge, subject.rules, {}
    if not (judge.after or any(case.expected.after for case in usual)):
        stricter["unchanged"] = structs.replace(judge, after="unchanged")
    has_floats = subject.schedule.oracle.remember(
        f"floats:{subject.name}", None, lambda: any(_holds_floats(c.expected.value) for c in sample)
    )
    if not (rules.exact_type or has_floats):
        exact = structs.replace(rules, exact_type=True)
        stricter["exact_type"] = structs.replace(judge, rules=exact)
    if not rules.key_order:
        stricter["key_order"] = structs.replace(judge, rules=structs.replace(rules, key_order=True))
    return stricter


def _holds_floats(value: wire.Wire) -> bool:
    return any(isinstance(part, float) for part in everything_in(wire.decode(value)))


def _short_cuts(subject: "FunctionSubject") -> Iterator[str]:
    from graders.checks.calls.reference import reference_of

    reference = reference_of(subject.schedule.oracle)
    ours = reference.routines, reference.program.own_name(subject.called)
    theirs = subject.schedule.shared(_routines), subject.own_name
    for words in _SHORT_CUTS if _loops(*ours) else ():
        allowed = [word for word in words if word not in listed(subject.entry.forbid)]
        is_new = any(use_of(*theirs, word) for word in allowed)
        replaces_the_loop = words == _SORTING or not _loops(*theirs)
        if is_new and replaces_the_loop and not any(use_of(*ours, word) for word in words):
            yield " ".join(["forbid", *words])


def _loops(routines: Routines, name: str) -> bool:
    return is_recursive(routines, name) or any(use_of(routines, name, w) for w in ("for", "while"))


def predicate(schedule: "Schedule", entry: Function) -> Accepts:
    """The spec's `accepts`. It runs here, on copies, and a result that makes it raise is wrong."""
    from copy import deepcopy
    from inspect import signature

    from graders.checks import spec_code

    function = spec_code.find(schedule.student.exercise, entry.accepts)
    takes_expected = "expected" in signature(function).parameters

    def holds(call: wire.Wire, expected: Value, result: Value) -> bool:
        expected, result = (deepcopy(_listed(value)) for value in (expected, result))
        named = {"expected": expected} if takes_expected else {}
        try:
            return bool(function(*parts(requests.decode("", call)), result, **named))
        except Exception:
            return False

    def accepts(call: wire.Wire, expected: Value, got: Value) -> bool | None:
        # One that refuses the solution's own result proves nothing about another.
        return holds(call, expected, got) or (False if holds(call, expected, expected) else None)

    return accepts


def _listed(value: Value) -> Value:
    return [*value.items] if isinstance(value, Items) and not value.goes_on else value


def text_identity(schedule: "Schedule", name: str) -> list[Phrase]:
    """A literal is the same object everywhere, so the report's own line may well seem to work."""
    if not schedule.student.language.compares_texts_by_identity:
        return []
    place = use_of(schedule.shared(_routines), name, TEXT_IDENTITY)
    return [say("explain.text-identity", line=place.line)] if place else []


def definition(schedule: "Schedule", name: str) -> list[Place]:
    routine = schedule.shared(_routines).get(name)
    return failures.locate([routine.place] if routine else [], schedule.student)


def parameters(schedule: "Schedule", name: str) -> list[tuple[str, str]]:
    routine = schedule.shared(_routines).get(name)
    return [(one.name, one.declared) for one in routine.parameters] if routine else []


def own_names(schedule: "Schedule") -> set[str]:
    """What a script about this program has to import."""
    routines = schedule.shared(_routines)
    defined = (name for name, routine in routines.items() if routine.kind != "variable")
    student = schedule.student
    supplied = (
        definition.name
        for file in student.submission.supplied
        if file.endswith(student.language.suffix)
        for definition in student.language.outline(student.submission.files[file]).definitions
        if definition.scope == "top"
    )
    called = student.exercise.spec.called_names
    return {*called, *supplied, *(name.partition(".")[0] for name in defined)}


def _routines(schedule: "Schedule") -> Routines:
    return routines_of(schedule.student.submission)
