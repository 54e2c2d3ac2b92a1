"""Works out which exercise a submission answers, and which of its files is the program."""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import TypeVar

from graders.course import Course, content_files
from graders.course.model import Exercise
from graders.errors import InputError
from graders.submission.files import Files
from graders.submission.imports import import_closure, java_closure
from graders.text import fold

T = TypeVar("T")
_JAVA_MAIN = re.compile(rb"\bvoid\s+main\s*\(")
_DEFINITION = re.compile(rb"^(?:class|def) +(?!main\b)(\w+)", re.MULTILINE)
_TEST_NAME = re.compile(r"^tests?(_|$)|_tests?$")


def recognise(files: Files, names: list[str], course: Course, origin: str) -> Exercise:
    """`names` are the names that the student chose, most telling first."""
    # A file named after an exercise, and after no other, spares loading the whole course.
    named = [i for i in course.ids if _stem(names[0]) in _stem(i) or len(course.ids) == 1]
    if len(named) == 1 and (_stem(names[0]) == _stem(named[0]) or len(course.ids) == 1):
        return course.exercise(named[0])
    exercises = course.exercises()
    code = _searchable(
        data
        for name, data in files.items()
        if name.endswith((".py", ".java", ".ipynb")) or name == names[0]
    )
    by_name = [e for e in exercises if any(_name_fit(name, e) for name in names)]
    if len(by_name) == 1:
        return by_name[0]
    counts = {exercise.id: _word_count(code, exercise) for exercise in exercises}
    candidates = _best(by_name or exercises, lambda exercise: counts[exercise.id])
    if len(candidates) > 1:
        candidates = _best(candidates, lambda e: max(_name_fit(name, e) for name in names))
    # Grading against the wrong exercise would be a wrong mark, so code must speak clearly.
    second, first = sorted(counts.values())[-2:]
    if len(candidates) == 1 and (by_name or first >= second + 2):
        return candidates[0]
    listed = candidates if len(candidates) > 1 else exercises
    raise InputError("ambiguous-exercise", path=origin, candidates=", ".join(e.id for e in listed))


def entry_candidates(files: Files, exercise: Exercise) -> list[str]:
    """The files that could be the program, likeliest first, and more than one when in doubt."""
    supplied = {PurePosixPath(name).name for name in exercise.spec.supplied}
    own = [name for name in sorted(files) if PurePosixPath(name).name not in supplied]
    reach = {
        name: import_closure(name, files.get) for name in own if name.endswith((".py", ".ipynb"))
    }
    scripts = [name for name in reach if not _TEST_NAME.search(_stem(name))] or list(reach)
    helpers = {
        module
        for name in scripts
        for module in reach[name]
        if module in reach and name not in reach[module]
    }
    programs = [name for name in scripts if name not in helpers]
    java = [name for name in own if name.endswith(".java") and b"org.junit" not in files[name]]
    programs += [name for name in java if _JAVA_MAIN.search(files[name].replace(b"\0", b""))]
    programs = programs or java
    starters = content_files(exercise.template_folder).values()
    programs = [name for name in programs if files[name] not in starters] or programs

    def relevance(name: str) -> int:
        sources = reach.get(name) or java_closure(name, {file: files[file] for file in java})
        return _word_count(_searchable(sources.values()), exercise, exercise.spec.interface)

    fits = {name: relevance(name) for name in programs}
    best = max(fits.values(), default=0)
    plausible = [name for name in programs if fits[name] * 2 > best or not best]
    distinct = {files[name]: name for name in sorted(plausible, key=len, reverse=True)}
    ranked = sorted(
        distinct.values(),
        key=lambda name: (not _is_well_named(name, exercise), -fits[name], name),
    )

    def is_rival(name: str) -> bool:
        """A module that adds classes of its own completes the program; it is no other version."""
        if _is_well_named(ranked[0], exercise) and not _is_well_named(name, exercise):
            return False
        defined = [set(_DEFINITION.findall(files[file])) for file in (name, ranked[0])]
        return not exercise.spec.interface or bool(defined[0] & defined[1])

    return ranked[:1] + list(filter(is_rival, ranked[1:]))


def _is_well_named(name: str, exercise: Exercise) -> bool:
    return _stem(name) == "main" or _name_fit(name, exercise) > 0


def _best(items: list[T], score: Callable[[T], int]) -> list[T]:
    scores = [score(item) for item in items]
    return [item for item, value in zip(items, scores, strict=True) if value == max(scores)]


def _stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", fold(PurePosixPath(name).name.partition(".")[0])).strip("_")


def _name_fit(name: str, exercise: Exercise) -> int:
    """0 if the name says nothing; higher for a longer, and so more specific, match."""
    patterns = (_stem(exercise.id), *exercise.spec.recognise.files)
    padded = f"_{re.sub(r'(?<=[a-z])(?=[0-9]+$)', '_', _stem(name))}_ _{_stem(name)}_"
    return max((len(p) for p in patterns if fnmatchcase(padded, f"*_{p}_*")), default=0)


def _searchable(sources: Iterable[bytes]) -> str:
    text = b"\n".join(source[:200_000] for source in sources).decode(errors="ignore")
    return fold(text).replace("_", "").replace("\0", "")


def _word_count(code: str, exercise: Exercise, more: Iterable[str] = ()) -> int:
    spec = exercise.spec
    words = {*spec.recognise.words, *more, *spec.called_names}
    return sum(fold(word).replace("_", "") in code for word in words)
