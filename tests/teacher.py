"""A class whose programs are labelled, and a teacher who answers its questions by those labels."""

from graders.course import Course
from graders.grading import Grader
from graders.questions.sheet import Sheet, store
from graders.running.sandbox import keeping_warm

MOST_QUESTIONS = 12


def graded(course, programs):
    """Each program's report, and the questions that they raise."""
    with Grader(Course(course).exercise("tp")) as grader:
        reports = {name: grader.grade(one, in_class=True) for name, one in programs.items()}
        divergences = {name: report.divergences for name, report in reports.items()}
        return reports, Sheet(grader.oracle, divergences, programs.get)


@keeping_warm()
def settle(course, programs, right):
    """The reports before and after. An input or a rule holds unless a right program breaks it."""
    before, sheet = reports, _ = graded(course, programs)
    asked = []
    while sheet.questions:
        question = sheet.questions[0]
        asked.append(question)
        assert len(asked) <= MOST_QUESTIONS, [one.input or one.rule for one in asked]
        store(sheet.exercise, [sheet.answer(question, {*question.programs}.isdisjoint(right))])
        reports, sheet = graded(course, programs)
    return before, reports, asked
