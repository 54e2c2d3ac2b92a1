"""What a run is asked, completed by what its results folder remembers."""

from collections import Counter
from pathlib import Path, PurePosixPath

from msgspec import Struct

from graders import submission
from graders.batch.folder import earlier, sources
from graders.batch.folder.memory import Place
from graders.batch.folder.store import Store
from graders.batch.identity.labels import Names
from graders.batch.intake.handin import Clues
from graders.batch.intake.roster import Person, Roster
from graders.batch.names import name_key, words
from graders.batch.task import Task, task_of
from graders.course import Course
from graders.course.model import Exercise, translations
from graders.errors import InputError
from graders.submission.answers import votes
from graders.submission.signs import signs_of

_VOTERS = 25


class Request(Struct, frozen=True, kw_only=True):
    """None stands for "as last time"."""

    out: Path
    sources: tuple[Path, ...] = ()
    forget: tuple[Path, ...] = ()
    course: Path | None = None
    exercise: str | None = None
    assignment: str | None = None
    roster: Path | None = None
    column: str | None = None
    scale: float | None = None
    levels: tuple[float, ...] | None = None
    seed: int | None = None
    lang: str | None = None
    rereads: bool = True
    """Whether the folders that it knows are read again."""


def remember(request: Request, store: Store) -> None:
    settings, out = store.memory.settings, store.out
    before, now = (settings.exercise, settings.assignment), (request.exercise, request.assignment)
    if any(before) and any(now) and before != now:
        raise InputError(
            "other-work", path=str(out), work=settings.assignment or settings.exercise or ""
        )
    if request.roster and out.resolve() in request.roster.resolve().parents:
        raise InputError("roster-in-out", path=str(request.roster))
    if request.roster and not (settings.roster and settings.roster.is_at(request.roster, out)):
        settings.column = None
    for name in settings.__struct_fields__:
        if (given := getattr(request, name)) is not None:
            setattr(settings, name, Place.of(given, out) if isinstance(given, Path) else given)


def course_of(request: Request, store: Store) -> Course:
    place = store.memory.settings.course
    if request.course or not place:
        return Course(request.course)
    if not (folder := place.find(store.out)):
        raise InputError("course-moved", path=place.absolute)
    return Course(folder)


def roster_of(request: Request, store: Store) -> Roster | None:
    place = store.memory.settings.roster
    if path := request.roster or (place and place.find(store.out)):
        return Roster(path)
    if store.roster_copy.exists():
        return Roster(store.roster_copy)
    if not any(person.listed for person in store.memory.people):
        return None
    return _roster_in_the_gradebook(store)


def _roster_in_the_gradebook(store: Store) -> Roster:
    """For a folder that has kept no copy of it."""
    roster = earlier.gradebook(store.out)
    if roster and roster.kind == "plain":
        work = store.memory.settings.assignment or store.memory.settings.exercise
        ours = [n for n, heading in enumerate(roster.headings) if heading == work]
        blanks = {(person.row or 0, n): "" for person in roster.people for n in ours}
        store.keep_roster(roster.table.rewritten(blanks))
        return Roster(store.roster_copy)
    # A platform's gradebook may hold only those whom it marks.
    if roster and len(roster.people) == sum(p.row is not None for p in store.memory.people):
        return roster
    raise InputError("roster-moved", path=str(store.out))


def task_for(request: Request, store: Store, course: Course, people: list[Person]) -> Task:
    """Unless it has been named, the exercise that most of the class answers."""
    settings = store.memory.settings
    if not (request.rereads or settings.course or store.memory.sources) and (
        stand_in := earlier.stand_in(store.out)
    ):
        return Task(stand_in.id, [stand_in])
    if task := task_of(course, settings.exercise, settings.assignment):
        return task
    if not request.sources:
        raise InputError("no-source", path=str(store.out))
    settings.exercise = _most_answered(request, course, people)
    return Task(settings.exercise, [course.exercise(settings.exercise)])


def _most_answered(request: Request, course: Course, people: list[Person]) -> str:
    count: Counter[str] = Counter(course.ids if len(course.ids) == 1 else ())
    voters = len(count)
    for path in () if count else request.sources:
        for work in sources.samples(path, clues_from(course.exercises(), people), _VOTERS):
            answered = votes(work, course)
            count.update(answered)
            voters += bool(answered)
    chosen = [name for name, number in count.items() if number * 2 > voters]
    if len(chosen) == 1:
        return chosen[0]
    fitting = [name for name, a in course.assignments.items() if a.weights.keys() >= set(chosen)]
    origin = ", ".join(map(str, request.sources))
    if fitting:
        raise InputError("which-assignment", path=origin, candidates=", ".join(fitting))
    raise InputError("ambiguous-exercise", path=origin, candidates=", ".join(count or course.ids))


def clues_for(task: Task, people: list[Person]) -> Clues:
    return clues_from(
        task.exercises, people, [task.id, *task.titles.values()], len(task.exercises) > 1
    )


def clues_from(
    exercises: list[Exercise],
    people: list[Person],
    titles: list[str] | None = None,
    several: bool = False,
) -> Clues:
    texts = list(titles or ())
    for exercise in exercises:
        spec = exercise.spec
        entries = [PurePosixPath(entry).stem for entry in submission.entries(exercise).values()]
        texts += [exercise.id, *entries, *spec.recognise.files, *translations(spec.title).values()]
    return Clues(
        exercises=frozenset(filter(None, ("".join(words(text)) for text in texts))),
        supplied=frozenset(name for exercise in exercises for name in exercise.spec.supplied),
        several=several,
        groups=frozenset(
            name_key(f"{prefix} {person.group}")
            for person in people
            if person.group
            for prefix in ("", "groupe", "group")
        ),
        names_someone=Names(people).mentions,
        is_answer=lambda program: bool(program.code.answers([*map(signs_of, exercises)])),
    )
