"""`grade new --also`: other right programs, which show where the statement leaves a choice."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from graders import submission
from graders.checks.assessment import divergence
from graders.checks.schedule import Schedule
from graders.checks.subject import ORDERS, Subject
from graders.course import Course, content_files, write_files
from graders.course.answers import ALSO_FOLDER, Answer
from graders.course.model import Exercise
from graders.errors import InputError
from graders.oracle import Oracle, consult
from graders.questions.sheet import Sheet, store
from graders.results import Phrase, say
from graders.running import sandbox as sandboxes
from graders.running.program import Program
from graders.submission import Submission


def take_in(course: Path, name: str, paths: Sequence[Path], sandbox: str) -> list[Phrase]:
    exercise, told, answers = Course(course).exercise(name), list[Phrase](), dict[str, Answer]()
    programs = {path: submission.load(path, Course(course), name)[0] for path in paths}
    with consult(exercise, sandbox=sandbox) as oracle:
        for path, found in programs.items():
            with Program(found, exercise, sandboxes.choose(sandbox)) as program:
                said, sheet = _compared(path, program, oracle)
            told += said
            answers |= {q.id: q.answer(False) for q in sheet.questions if q.kind == "order"}
        oracle.save()
    for found in programs.values():
        _keep(found, exercise)
    if answers:
        store(exercise, [*answers.values()])
    return told


def _compared(path: Path, program: Program, oracle: Oracle) -> tuple[list[Phrase], Sheet]:
    """What to tell of it, and the questions that it would raise in a class."""
    subjects = Schedule(program, oracle, shrinks=False).subjects_in_question().values()
    present = [one for one in subjects if not any(miss.is_flagrant for miss in one.misses)]
    if not present:
        raise InputError("also-unrelated", path=str(path))
    told = [phrase for one in present for phrase in _about(path, one)]
    return told, Sheet(oracle, {"": [divergence(one, False) for one in present]})


def _keep(program: Submission, exercise: Exercise) -> None:
    """In the first folder that is free, unless one holds it already."""
    files = {}
    for name, data in program.used_sources().items():
        is_entry = name == program.entry and _is_alike(name, exercise)
        if name not in program.supplied:
            files[exercise.spec.entry if is_entry else Path(name).name] = data
    folders = (exercise.spec_folder / ALSO_FOLDER / str(n) for n in itertools.count(1))
    write_files(next(one for one in folders if content_files(one) in ({}, files)), files)


def _is_alike(file: str, exercise: Exercise) -> bool:
    return Path(file).suffix == Path(exercise.spec.entry).suffix


def _about(path: Path, subject: Subject[Any]) -> Iterator[Phrase]:
    """An example that it gets otherwise no longer counts, which the teacher may not expect."""
    misses = [miss for miss in subject.survey() if miss.difference not in ORDERS]
    shown = [miss for miss in misses if subject.cases[miss.index].is_example]
    examples = sum(case.is_example for case in subject.cases)
    if shown and len(shown) == examples > 1:
        raise InputError("also-wrong", path=str(path), call=subject.written(shown[0].index))
    for miss in shown[:3]:
        yield say(
            "told.also-example",
            path=str(path),
            call=subject.written(miss.index),
            got=subject.obtained(miss),
        )
    if usual := [miss for miss in misses if miss.standing in ("vouched", "likely")]:
        yield say("told.also", path=str(path), name=subject.name, count=len(usual))
