"""What a report rests on, so that an answer regrades only the programs that it touches."""

from functools import cached_property

from graders.checks.rulings import Rulings
from graders.checks.schedule import Schedule
from graders.course.checks import PROGRAM
from graders.oracle import Oracle
from graders.oracle.trail import key_of
from graders.results import Report


class Dependencies:
    def __init__(self, oracle: Oracle) -> None:
        self._exercise = exercise = oracle.exercise
        self._subjects = Schedule(oracle.solution, oracle).subjects_in_question()
        self.digest = exercise.digest
        sizes = {name: len(subject.cases) for name, subject in self._subjects.items()}
        # Answers about anything else were written by hand, and may touch any program.
        others = [a for a in exercise.answers.answers if set(a.subjects) - set(sizes)]
        rules = [a for a in exercise.answers.answers if a.kind in ("rule", "solution") and a.is_yes]
        # The wording of a main program counts on every vouched run, whether or not one is missed.
        trusted = PROGRAM in sizes and Rulings(exercise.answers, PROGRAM).is_trusted
        self._common = key_of(sizes, others, rules, trusted)

    @cached_property
    def refusals(self) -> tuple[str, ...]:
        """A report holds no longer once one of these is taken back: its cases were never run."""
        refused = (a for a in self._exercise.answers.answers if not a.is_yes and a.kind != "rule")
        return tuple(map(key_of, refused))

    def of(self, report: Report) -> str:
        """While this stays the same, grading the program again would give the same report."""
        facts: list[object] = [self._common]
        for own in report.divergences:
            subject = self._subjects.get(own.subject)
            indexes = sorted({*own.cases, *own.reordered})
            if not subject or any(at >= len(subject.cases) for at in indexes):
                return "other cases"
            cases = [(subject.cases[at].standing, subject.cases[at].traits) for at in indexes]
            answers = self._exercise.answers.about(own.subject)
            # An answer changes which cases go first, and so which ones a slow program gets to.
            facts += answers if own.is_partial else ()
            if any(standing != "unanswered" for standing, _ in cases):
                shown_right = [answer.right for answer in answers if answer.right]
                orders = [answer for answer in answers if answer.kind == "order"]
                facts += [
                    cases,
                    subject.layout(),
                    shown_right,
                    orders,
                    self._exercise.answers.trust,
                ]
        return key_of(facts)
