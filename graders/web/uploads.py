"""Shares out what a student opens, an archive, a notebook or several files, among the exercises."""

import re
from base64 import b64encode
from collections import defaultdict
from pathlib import PurePosixPath
from typing import Any

from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.results import say
from graders.submission import Submission
from graders.submission.answers import find_answers
from graders.submission.data import Mentions
from graders.submission.files import Files, is_source, unwrap
from graders.submission.work import Work, gather
from graders.text import decode

Data = dict[str, Any]
_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*coding[:=][ \t]*)[-\w.]+")
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
# With a file at the top, no folder holds everything, and so all folders keep their names.
_ANCHOR = "croupier-anchor"


def shared_out(course: Course, current: Exercise, given: Files) -> Data:
    """Each exercise's files as the editor keeps them, and the programs that answer none."""
    origin = ", ".join(given)
    upload = gather(origin, [*given, _ANCHOR], lambda name, size: given.get(name, b"")[:size])
    if not upload.has_program:
        names = tuple(name for name in upload.names if name != _ANCHOR)
        raise Work(origin, {}, None, upload.unread, names).no_program()
    folders = _by_folder(upload.files, course)
    loose = Work(origin, unwrap(folders.pop("", {})))
    programs = {
        name: _program_in(Work(origin, unwrap(files)), course.exercise(name), course)
        for name, files in folders.items()
    }
    in_order = sorted(course.ids, key=lambda name: name != current.id)
    recognised = _recognised(loose, in_order, course)
    recognised = {name: program for name, program in recognised.items() if name not in programs}
    if not (programs or recognised.keys() - {current.id}):
        recognised = {current.id: _program_in(loose, current, course)}
    taken = {name for program in recognised.values() for name in program.files}
    return {
        "works": {name: _as_edited(program) for name, program in (programs | recognised).items()},
        "left": [name for name in loose.files if is_source(name) and name not in taken],
    }


def _by_folder(files: Files, course: Course) -> dict[str, Files]:
    """By the exercise that their folder or archive is named after; the others under no name."""
    folders: dict[str, Files] = defaultdict(dict)
    for name in (name for name in files if name != _ANCHOR):
        parents = (_COPY_NUMBER.sub("", part) for part in reversed(PurePosixPath(name).parts[:-1]))
        folders[next((part for part in parents if part in course.ids), "")][name] = files[name]
    for exercise_id in [name for name in folders if name]:
        if not _is_about(folders[exercise_id], exercise_id, course):
            folders[""] |= folders.pop(exercise_id)
    return folders


def _is_about(files: Files, exercise_id: str, course: Course) -> bool:
    """A folder may keep the first exercise's name, and hold the next ones' programs too."""
    names = {PurePosixPath(name).name for name in files if is_source(name)}
    entries = {course.exercise(other).spec.entry for other in course.ids}
    return bool(names) and names & entries <= {course.exercise(exercise_id).spec.entry}


def _program_in(work: Work, exercise: Exercise, course: Course) -> Submission:
    """Whatever it answers, and however unfinished."""
    answer = find_answers(work, [exercise], course, insist=True)[exercise.id]
    if not answer.program:
        raise answer.error()
    if answer.rivals:
        listed = ", ".join([answer.program.entry, *answer.rivals])
        raise InputError("ambiguous-entry", path=work.origin, candidates=listed)
    return answer.program


def _recognised(work: Work, exercise_ids: list[str], course: Course) -> dict[str, Submission]:
    """The clear answers, each with the files that it uses. What an earlier one imports is not one."""
    answers = find_answers(work, [*map(course.exercise, exercise_ids)], course)
    found, imported = {}, set[str]()
    for name, answer in answers.items():
        program = answer.program
        if program and not (answer.problem or answer.rivals or program.entry in imported):
            used = program.used_sources()
            imported |= used.keys() - {program.entry}
            mentions = Mentions(used.values())
            data = {n: d for n, d in program.files.items() if not is_source(n)}
            files = used | {n: d for n, d in data.items() if mentions.include(n)}
            found[name] = Submission(files, program.entry, program.supplied)
    return found


def _as_edited(program: Submission) -> Data:
    if program.language != "python":
        raise InputError.saying(say("web.python-only"))
    entry = re.sub(r"\.ipynb$", ".py", program.entry)
    own = {name: data for name, data in program.files.items() if name not in program.supplied}
    own[entry] = own.pop(program.entry)
    files, binary = {}, {}
    for name, data in own.items():
        text = None if b"\0" in data and name != entry else decode(data)
        if text is None:
            binary[name] = b64encode(data).decode()
        else:
            files[name] = _in_utf8(name, text.replace("\r\n", "\n"))
    return {"entry": entry, "files": files, "binary": binary}


def _in_utf8(name: str, text: str) -> str:
    """The editor's text is UTF-8, whatever the file said."""
    return _CODING.sub(r"\1utf-8", text) if name.endswith(".py") else text
