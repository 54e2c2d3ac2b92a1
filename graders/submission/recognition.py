"""Works out which exercise a submission answers, and which of its files is the program."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from pathlib import PurePosixPath

from graders import languages
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.submission.files import Files
from graders.submission.plain_source import gist, plain_name, text_of
from graders.submission.signs import Code, name_fit, signs_of, stem
from graders.text import fold

_SUFFIXES = (*languages.SUFFIXES, ".ipynb")
_TEST_NAME = re.compile(r"^tests?(_|$)|_tests?$")
_LATEST = re.compile(r"final|corrig|fix|dernier|last|nouveau|new")
_EARLIER = re.compile(r"old|ancien|brouillon|draft|backup|sauvegarde|copie|copy|essai")


class Program:
    """One of a student's source files, with those that it reaches."""

    def __init__(self, name: str, files: Files) -> None:
        self.name, self.data, self.files = name, files[name], files
        self.text = text_of(self.data)
        self.language = languages.of(name)

    @cached_property
    def is_test(self) -> bool:
        return bool(_TEST_NAME.search(stem(self.name))) or self.language.outline(self.data).is_test

    @cached_property
    def reach(self) -> Files:
        return self.language.reach(self.name, self.files)

    @cached_property
    def code(self) -> Code:
        return Code(self.reach, self.name)

    @property
    def acts(self) -> bool:
        return self.language.outline(self.data).acts

    def is_starter(self, exercise: Exercise) -> bool:
        """Whether it is empty or as it was handed out, comments apart."""
        starters = signs_of(exercise).starters
        return all(gist(text_of(data)) in starters for data in self.reach.values())

    def statements(self, names: Collection[str]) -> set[str]:
        """How it writes these functions, each up to the next unindented line."""
        starts = (
            d.line
            for d in self.language.outline(self.data).definitions
            if plain_name(d.name) in names
        )
        lines = self.text.split("\n")
        return {gist(re.split(r"\n(?=\S)", "\n".join(lines[at - 1 :]))[0]) for at in starts}


def programs_in(
    files: Files, exercises: Iterable[Exercise], entry: str | None = None
) -> list[Program]:
    supplied = {PurePosixPath(name).name for e in exercises for name in e.spec.supplied}
    own = {n: data for n, data in files.items() if PurePosixPath(n).name not in supplied}
    if entry:
        return [Program(entry, own | {entry: files[entry]})]
    return [Program(name, own) for name in sorted(own) if name.endswith(_SUFFIXES)]


def recognise(files: Files, names: list[str], course: Course, origin: str) -> Exercise:
    """`names` are the names that the student chose, most telling first."""
    if len(course.ids) == 1:
        return course.exercise(course.ids[0])
    code = Code({n: data for n, data in files.items() if n.endswith(_SUFFIXES) or n == names[0]})
    if exercise := _at_a_glance(code, files, names[0], course):
        return exercise
    candidates = _candidates(code, names, course)
    if len(candidates) == 1:
        return course.exercise(candidates[0])
    listed = ", ".join(candidates or course.ids)
    raise InputError("ambiguous-exercise", path=origin, candidates=listed)


def _at_a_glance(code: Code, files: Files, name: str, course: Course) -> Exercise | None:
    """A name or a language that only one exercise has spares loading the whole course."""
    named = [i for i in course.ids if stem(name) in stem(i)]
    if len(named) == 1 and stem(name) == stem(named[0]):
        exercise = course.exercise(named[0])
        if exercise.spec.recognise.words or code.answers([signs_of(exercise)]):
            return exercise
    suffixes = {PurePosixPath(file).suffix for file in files if file.endswith(_SUFFIXES)}
    alone = course.written_in(*suffixes) if len(suffixes) == 1 and not named else []
    if len(alone) == 1 and code.answers([signs_of(course.exercise(alone[0]))]):
        return course.exercise(alone[0])
    return None


def _candidates(code: Code, names: list[str], course: Course) -> list[str]:
    exercises = course.exercises()
    answered = code.answers([signs_of(exercise) for exercise in exercises])
    fits = {e.id: max(name_fit(name, e) for name in names) for e in exercises}
    by_name = list(filter(fits.get, course.ids))
    if len(by_name) == 1 and course.exercise(by_name[0]).spec.recognise.words:
        return by_name
    candidates = list(filter(fits.get, answered)) or answered
    if not candidates and len(by_name) > 1:
        candidates = code.answers([signs_of(course.exercise(i)) for i in by_name])
    return candidates or [i for i in by_name if fits[i] == max(fits.values())]


def likeliest(programs: Collection[Program], exercise: Exercise) -> list[str]:
    """The files that could be the program, likeliest first, and more than one when in doubt."""
    if len(programs) < 2:
        return [program.name for program in programs]
    found = _of_the_right_kind(list(programs), exercise)
    weights = {p.name: p.code.weight(signs_of(exercise)) for p in found}
    best = max(weights.values())
    # Words alone never unseat a file that is named after the exercise, and shows some of them.
    found = _prefer(
        found, lambda p: weights[p.name] * (4 if name_fit(p.name, exercise) else 2) > best
    )
    distinct = {p.data: p for p in sorted(found, key=lambda p: -len(p.name))}.values()
    first, *others = sorted(
        distinct, key=lambda p: (not _is_well_named(p, exercise), -weights[p.name], p.name)
    )
    return [first.name, *(other.name for other in others if _is_rival(other, first, exercise))]


def _of_the_right_kind(programs: list[Program], exercise: Exercise) -> list[Program]:
    signs = signs_of(exercise)
    found = _prefer(programs, lambda p: not p.is_starter(exercise))
    if signs.by_names:
        found = _prefer(found, lambda p: p.code.names_of(signs))
    if signs.plays:
        found = _prefer(found, lambda p: p.acts and p.code.reads)
    found = _prefer(found, lambda p: not p.is_test)
    if signs.by_names:
        return found
    runnable = _prefer(found, lambda p: p.acts or p.language.has_top_level_code)
    return _prefer(runnable, lambda p: not any(_serves(p, other) for other in runnable))


def _prefer(programs: list[Program], is_better: Callable[[Program], object]) -> list[Program]:
    return list(filter(is_better, programs)) or programs


def _is_well_named(program: Program, exercise: Exercise) -> bool:
    return stem(program.name) == "main" or name_fit(program.name, exercise) > 0


def _is_rival(other: Program, first: Program, exercise: Exercise) -> bool:
    """A module that adds definitions of its own completes the program; it is no other version."""
    if _is_well_named(first, exercise) and not _is_well_named(other, exercise):
        return False
    if (signs := signs_of(exercise)).by_names:
        names = first.code.names_of(signs)
        return not names or bool(names & other.code.names_of(signs))
    return not exercise.spec.interface or bool(first.code.defined & other.code.defined)


def recency(name: str) -> tuple[bool, bool, list[int]]:
    """Names are all there is to go by: dates in an archive are those of the download."""
    folded = fold(name)
    numbers = [int(number) for number in re.findall(r"\d{1,9}", folded)]
    return not _EARLIER.search(folded), bool(_LATEST.search(folded)), numbers


def _serves(module: Program, other: Program) -> bool:
    return module.name in other.reach and other.name not in module.reach
