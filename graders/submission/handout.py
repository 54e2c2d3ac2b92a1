"""What a student is given to start from: an exercise's or an assignment's starters and statement."""

from collections.abc import Sequence

from graders import submission
from graders.course import Course, statement
from graders.course.model import Exercise, translations
from graders.messages import translated, word
from graders.results import say
from graders.submission.files import Files


def starters(exercises: Sequence[Exercise], language: str | None = None) -> tuple[Files, list[str]]:
    """The files, and which are the programs. They lie side by side, unless two share a name."""
    programs = {
        e.id: submission.starter(
            e, language if len(exercises) == 1 or language in submission.entries(e) else None
        )
        for e in exercises
    }
    together = {name: data for p in programs.values() for name, data in p.files.items()}
    apart = len({p.entry for p in programs.values()}) < len(programs) or any(
        together[name] != data for p in programs.values() for name, data in p.files.items()
    )
    homes = {name: f"{name}/" if apart else "" for name in programs}
    files = {homes[i] + name: data for i, p in programs.items() for name, data in p.files.items()}
    return files, [homes[name] + program.entry for name, program in programs.items()]


def title_of(course: Course, name: str, lang: str) -> str:
    titled = course.assignments[name] if name in course.assignments else course.exercise(name).spec
    return translated(translations(titled.title), lang) or name


def statement_of(course: Course, name: str, lang: str) -> str:
    """An assignment's is its terms, then the statement of each exercise."""
    statements = [statement(exercise, lang) for exercise in course.under(name)]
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
