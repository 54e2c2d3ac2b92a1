"""What a student is given to start from: an exercise's or an assignment's starters and statement."""

from collections.abc import Sequence
from posixpath import basename

from graders import submission
from graders.authoring.handout import leaks, markup, mkdocs, public_files
from graders.course import Course, statement
from graders.course.model import Exercise, translations
from graders.messages import translated, word
from graders.results import say
from graders.submission import Submission
from graders.submission.files import Files


def files(exercise: Exercise, *, hidden: bool = False) -> Files:
    """Its statements and starter, named as in a course."""
    folders = {
        "specs": public_files.statements(exercise),
        "student_template": public_files.starter_files(exercise, hidden=hidden),
    }
    return {
        f"{folder}/{exercise.id}/{name}": data
        for folder, inside in folders.items()
        for name, data in inside.items()
    }


def require_no_leak(exercises: Sequence[Exercise]) -> None:
    leaks.refuse(exercises, {n: data for e in exercises for n, data in files(e).items()})


def starter(exercise: Exercise, language: str | None) -> Submission:
    """With only the files that are on the list. A supplied one lies beside the program."""
    program, listed = submission.starter(exercise, language), public_files.starter_files(exercise)
    names = {*listed, *(basename(name) for name in exercise.spec.supplied if name in listed)}
    kept = {name: data for name, data in program.files.items() if name in names}
    return Submission(
        kept, program.entry, tuple(n for n in program.supplied if n in kept), wanted=program.wanted
    )


def public_statement(exercise: Exercise, lang: str) -> str:
    return mkdocs.plain(markup.public(statement(exercise, lang)))


def starters(exercises: Sequence[Exercise], language: str | None = None) -> tuple[Files, list[str]]:
    """The files, and which are the programs. They lie side by side, unless two share a name."""
    programs = {
        e.id: starter(
            e, language if len(exercises) == 1 or language in submission.entries(e) else None
        )
        for e in exercises
    }
    together = {name: data for p in programs.values() for name, data in p.files.items()}
    apart = len({p.entry for p in programs.values()}) < len(programs) or any(
        together[name] != data for p in programs.values() for name, data in p.files.items()
    )
    homes = {name: f"{name}/" if apart else "" for name in programs}
    placed = {homes[i] + name: data for i, p in programs.items() for name, data in p.files.items()}
    return placed, [homes[name] + program.entry for name, program in programs.items()]


def title_of(course: Course, name: str, lang: str) -> str:
    titled = course.assignments[name] if name in course.assignments else course.exercise(name).spec
    return translated(translations(titled.title), lang) or name


def statement_of(course: Course, name: str, lang: str) -> str:
    """An assignment's is its terms, then the statement of each exercise."""
    statements = [public_statement(exercise, lang) for exercise in course.under(name)]
    if not (assignment := course.assignments.get(name)):
        return statements[0]
    weights = assignment.weights
    terms = [
        say(
            "assignment.share",
            title=title_of(course, exercise_id, lang),
            exercise=exercise_id,
            points=round(assignment.points * weight / sum(weights.values()), 2),
            out_of=assignment.points,
        )
        for exercise_id, weight in weights.items()
    ]
    if assignment.due:
        due = assignment.due.isoformat(" ", "minutes")
        terms.append(say("assignment.due", date=due))
    if late := assignment.late:
        key = "assignment.late" if late.at_most is None else "assignment.late-at-most"
        terms.append(say(key, points=late.per_day, most=late.at_most or 0))
    head = [f"# {title_of(course, name, lang)}", "", *(f"- {word(term, lang)}" for term in terms)]
    return "\n\n---\n\n".join(text.strip("\n") for text in ["\n".join(head), *statements]) + "\n"
