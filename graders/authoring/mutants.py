"""The solution after one small edit each: which are caught, and inputs that catch more of them.

The search is bounded by the number of mutants and by their counted steps, never by a clock.
"""

import difflib
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec import Struct, field, structs

from graders import submission
from graders.checks import assessment
from graders.checks.pytests.plans import Results, recorded
from graders.checks.schedule import Schedule
from graders.course import examples
from graders.course.checks import (
    CallsCheck,
    Check,
    ManualCheck,
    ObjectsCheck,
    PytestCheck,
    RunsCheck,
)
from graders.course.model import Exercise
from graders.errors import GraderError
from graders.languages.routines import Mutant, Routines, reached, routines_of
from graders.oracle import Oracle
from graders.results import Divergence
from graders.running.program import OutOfPatience, Program
from graders.running.sandbox import TRUSTED

_MOST, _MOST_COMPILED = 120, 40
_CPU_SECONDS, _WEIGHT = 0.5, 2_000_000
"""Many never end, and a solution needs nothing like a student's allowance."""
_SPARE_CASES = 1600
_OF_SUBJECTS = CallsCheck | ObjectsCheck | RunsCheck | PytestCheck


class Edited(Struct, frozen=True):
    file: str
    original: str
    mutant: Mutant
    checks: list[Check]
    """Those that its edit may change."""

    @property
    def diff(self) -> list[str]:
        sides = self.original.split("\n"), self.mutant.source.split("\n")
        return list(difflib.unified_diff(*sides, n=0, lineterm=""))[2:]


class Strength(Struct):
    caught: int = 0
    survivors: list[Edited] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    """The inputs that had to be added."""
    missed_by_tests: int | None = None
    """Of all the mutants, if the teacher has given tests."""


def search(
    oracle: Oracle,
    *,
    is_whole: bool = False,
    of_subjects_alone: bool = False,
    tick: Callable[[int, int], None] = lambda *_: None,
) -> Strength:
    """A line that no case reaches leaves its mutants alive, so catching them covers branches too."""
    strength, edits = Strength(), _edits(oracle, is_whole, of_subjects_alone)
    untested = 0
    for number, (edited, schedule) in enumerate(_running(oracle, edits)):
        tick(number, len(edits))
        with suppress(OutOfPatience, GraderError):
            if oracle.exercise.spec.tests and schedule.shared(Results).verdicts:
                continue
            untested += 1
            strength.survivors += [] if _is_caught(edited, schedule) else [edited]
    strength.missed_by_tests = untested if oracle.exercise.spec.tests else None
    if keys := {key for edited in strength.survivors for key in _keys(edited)}:
        from graders.authoring.spare_cases import SpareCases

        spare = SpareCases(oracle, _SPARE_CASES // max(len(keys), 2))
        for edited, schedule in _running(oracle, [*strength.survivors]):
            with suppress(OutOfPatience, GraderError):
                if any(spare.catch(schedule, key) for key in _keys(edited)):
                    strength.survivors.remove(edited)
        strength.found = spare.used
    strength.caught = len(edits) - len(strength.survivors)
    return strength


def keep(exercise: Exercise, found: list[str]) -> None:
    """From now on, these inputs are among the cases."""
    runs = "".join(f"\n{text}\n" for text in found if text.startswith("$ "))
    calls = (text for text in found if not text.startswith("$ "))
    scripts = (examples.Example(tuple(map(examples.Step, _statements(text)))) for text in calls)
    with (exercise.spec_folder / examples.FOUND_FILE).open("a", encoding="utf-8") as file:
        file.write("\n" * bool(file.tell()) + examples.write(scripts) + runs)


def _statements(text: str) -> list[str]:
    return re.split(r"\n(?!except)", text)


def divergences(oracle: Oracle) -> list[list[Divergence]]:
    """For each mutant. Before there is a class, they stand in for one."""
    found = []
    for edited, schedule in _running(oracle, _edits(oracle, False, True)):
        names = _keys(edited)
        with suppress(OutOfPatience, GraderError):
            asked = schedule.subjects_in_question()
            own = (one for name, one in asked.items() if name in names)
            found.append([assessment.divergence(one, with_habits=False) for one in own])
    return found


def _edits(oracle: Oracle, is_whole: bool, of_subjects_alone: bool) -> list[Edited]:
    checks = [
        c
        for c in oracle.exercise.spec.checks
        if c.points and not (c.disabled or isinstance(c, ManualCheck))
    ]
    checks = [c for c in checks if isinstance(c, _OF_SUBJECTS) or not of_subjects_alone]
    edits, is_compiled = [*_all_edits(oracle, checks)], oracle.solution.language.is_compiled
    most = len(edits) if is_whole else _MOST_COMPILED if is_compiled else _MOST
    return [edits[at * len(edits) // most] for at in range(most)] if len(edits) > most else edits


def _all_edits(oracle: Oracle, checks: list[Check]) -> Iterator[Edited]:
    reference = submission.reference(oracle.exercise)
    language, routines = oracle.solution.language, routines_of(reference)
    scopes = {check.id: _scope(oracle, routines, check) for check in checks}
    for file, data in reference.own_sources().items():
        source = language.text(data)
        source = language.without_demonstration(source) if all(scopes.values()) else source
        for mutant in language.mutants(source):
            # A precondition is no part of what students write.
            is_precondition = source.split("\n")[mutant.line - 1].lstrip().startswith("assert")
            own = [c for c in checks if mutant.function in (scopes[c.id] or [mutant.function])]
            # Any function may read what the top level sets.
            own = checks if own and not mutant.function else own
            if own and not is_precondition:
                yield Edited(file, source, mutant, own)


def _scope(oracle: Oracle, routines: Routines, check: Check) -> set[str]:
    """The short names of the functions and methods that it depends on. Empty for any of them."""
    entries = oracle.exercise.spec.entries
    names = [oracle.solution.own_name(entries[key].name or key) for key in check.entries]
    if isinstance(check, PytestCheck):
        names = [name for test in recorded(oracle) if check.covers(test.name) for name in test.uses]
    used = (one for name in names for one in reached(routines, name) if one.kind != "variable")
    return {re.split("[.>]", routine.name)[-1].rstrip("=") for routine in used}


def _running(oracle: Oracle, edits: list[Edited]) -> Iterator[tuple[Edited, Schedule]]:
    """One after another, in one warm host."""
    exercise = oracle.exercise
    limits = structs.replace(exercise.spec.limits, cpu_seconds=_CPU_SECONDS)
    hasty = structs.replace(exercise, spec=structs.replace(exercise.spec, limits=limits))
    with Program(submission.reference(exercise), hasty, TRUSTED) as host:
        host.weight = _WEIGHT
        for edited in edits:
            host.rewrite({edited.file: edited.mutant.source.encode()})
            yield edited, Schedule(host, oracle, shrinks=False, is_hasty=True)


def _keys(edited: Edited) -> list[str]:
    return [*dict.fromkeys(key for check in edited.checks for key in check.subjects)]


def _is_caught(edited: Edited, schedule: Schedule) -> bool:
    if any(schedule.subject(key).differs() for key in _keys(edited)):
        return True
    others = (check for check in edited.checks if check.code or not check.subjects)
    return any(schedule.result(check.id).status != "passed" for check in others)
