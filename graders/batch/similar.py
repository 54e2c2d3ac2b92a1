"""Compares the programs of a source, with no grading and no results folder."""

import posixpath
from collections import Counter
from functools import partial
from pathlib import Path

from graders import languages
from graders.batch.folder import sources
from graders.batch.folder.settings import clues_from
from graders.batch.intake.division import divide, is_class
from graders.batch.intake.source import opened
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.similarity import Comparison
from graders.submission import Work
from graders.submission.answers import find_answers, votes
from graders.submission.files import Files, is_source

_VOTERS = 25


def compare(path: Path, course: Course, exercise_id: str | None) -> tuple[Comparison, list[str]]:
    """Also names those who have no program. With no exercise, all of a student's code counts."""
    exercises = [course.exercise(exercise_id)] if exercise_id else _answered(path, course)
    clues = clues_from(exercises, [], several=len(exercises) > 1)
    comparison, absent = Comparison(exercises), []
    with opened(path, partial(is_class, clues=clues)) as source:
        bundles = divide(source, clues).bundles
        if not bundles:
            raise InputError("no-students", path=str(path))
        uses = Counter(bundle.handin.name for bundle in bundles)
        for bundle in bundles:
            name = bundle.handin.name
            name = name if uses[name] == 1 else f"{name} ({bundle.handin.label})"
            files: Files = {}
            if (work := sources.copy_of(bundle, source, {}).work) and exercise_id:
                program = find_answers(work, exercises, course)[exercise_id].program
                files = program.used_sources() if program else {}
            elif work:
                files = _own_code(work, clues.supplied)
            if files:
                comparison.add(name, files)
            else:
                absent.append(name)
    return comparison, absent


def _answered(path: Path, course: Course) -> list[Exercise]:
    """The course's exercises that the class answers. There may be none: any code can be compared."""
    works = sources.samples(path, clues_from([], []), _VOTERS)
    return [course.exercise(i) for i in sorted({i for work in works for i in votes(work, course)})]


def _own_code(work: Work, supplied: frozenset[str]) -> Files:
    """In the language of the longest file."""
    own = [n for n in work.files if is_source(n) and posixpath.basename(n) not in supplied]
    language = languages.of(max(own, key=lambda name: len(work.files[name]), default=""))
    # A file that is there twice is read once.
    distinct = {work.files[name]: name for name in own if languages.of(name) is language}
    return {name: data for data, name in distinct.items()}
