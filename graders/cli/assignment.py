"""`grade check` on a whole assignment."""

from pathlib import Path

from msgspec import structs

from graders.course import Course
from graders.course.model import translations
from graders.grading import Grader
from graders.report.assignment import AssignmentReport, Part
from graders.results import say
from graders.submission import Work, read_work
from graders.submission.answers import find_answers, votes
from graders.submission.signs import stem


def meant(path: Path, course: Course) -> str | None:
    """The assignment that a work answers, if there is no doubt that it is more than one exercise."""
    work = read_work(path)
    answered = set(votes(work, course))
    fitting = [i for i, a in course.assignments.items() if answered <= a.weights.keys()]
    named = [i for i in fitting if stem(i) == stem(path.resolve().name)]
    if len(fitting := named or fitting) != 1:
        return None
    is_whole_course = course.assignments[fitting[0]].weights.keys() == set(course.ids)
    return (
        fitting[0] if len(answered) > 1 or named or (is_whole_course and not work.entry) else None
    )


def grade(work: Work, course: Course, name: str, seed: int, sandbox: str) -> AssignmentReport:
    assignment, exercises, parts = course.assignment(name), course.under(name), []
    answers = find_answers(work, exercises, course)
    for exercise in exercises:
        answer, report = answers[exercise.id], None
        if program := answer.program:
            if answer.rivals:
                chosen = say("reading.rivals", file=program.entry, others=", ".join(answer.rivals))
                program = structs.replace(program, notes=(*program.notes, chosen))
            with Grader(exercise, seed=seed, sandbox=sandbox) as grader:
                report = grader.grade(program)
        title, points = translations(exercise.spec.title), exercise.spec.points
        parts.append(Part(exercise.id, title, points, report, answer.problem, answer.message))
    return AssignmentReport(name, translations(assignment.title or name), assignment, parts)
