"""From what a student handed in to the program to grade, or the reason why there is none."""

import hashlib
import re
from collections import Counter
from contextlib import suppress

from graders import submission
from graders.batch.layouts import Handin
from graders.batch.source import Source
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.submission import Submission
from graders.submission.files import MAX_MEGABYTES, Collector, Files
from graders.submission.recognition import entry_candidates, recognise
from graders.text import fold

_VOTERS = 25
_LATEST = re.compile(r"final|corrig|fix|dernier|last|nouveau|new")
_EARLIER = re.compile(r"old|ancien|brouillon|draft|backup|sauvegarde|copie|copy|essai")
# Large, and no part of a program: they must not push a submission over its limit.
_DOCUMENTS = re.compile(r"\.(pdf|docx?|odt|pptx?|png|jpe?g|gif|mp4|mov|exe)$", re.IGNORECASE)


def files_of(handin: Handin, source: Source) -> Files:
    collector = Collector(handin.name)
    for name, stored in handin.files.items():
        if not _DOCUMENTS.search(name):
            collector.add(name, source.read(stored, (MAX_MEGABYTES << 20) + 1))
    return submission.normalise(collector.files)


def program_of(handin: Handin, source: Source, exercise: Exercise) -> tuple[Submission, list[str]]:
    """The program, and the other files that could have been it."""
    files = files_of(handin, source)
    candidates = sorted(entry_candidates(files, exercise), key=_recency, reverse=True)
    if not candidates:
        raise InputError("no-program", path=handin.name)
    shared = {name: source.read(stored, 1 << 20) for name, stored in handin.shared.items()}
    return submission.assemble(shared | files, candidates[0], exercise), candidates[1:]


def exercise_of(people: list[Handin], source: Source, course: Course, origin: str) -> Exercise:
    """What most of the class answers."""
    votes: Counter[str] = Counter()
    for handin in people[:: max(len(people) // _VOTERS, 1)]:
        with suppress(InputError):
            if files := files_of(handin, source):
                votes[recognise(files, list(files), course, origin).id] += 1
    if len(course.ids) == 1:
        return course.exercise(course.ids[0])
    for exercise_id, count in votes.most_common(1):
        if count * 2 > votes.total():
            return course.exercise(exercise_id)
    course.exercises()  # An invalid spec is the likelier cause, and says so itself.
    raise InputError("ambiguous-exercise", path=origin, candidates=", ".join(votes or course.ids))


def digest(program: Submission) -> str:
    hashed = hashlib.sha256(program.entry.encode())
    for name, data in sorted(program.files.items()):
        if name not in program.supplied:
            hashed.update(f"\0{name}\0{len(data)}\0".encode() + data)
    return hashed.hexdigest()[:16]


def _recency(name: str) -> tuple[bool, bool, list[int]]:
    """Names are all there is to go by: dates in an archive are those of the download."""
    folded = fold(name)
    numbers = [int(number) for number in re.findall(r"\d{1,9}", folded)]
    return not _EARLIER.search(folded), bool(_LATEST.search(folded)), numbers
