"""What a student's page, the class page and the app all say about a student."""

from collections.abc import Iterable

from graders.batch.cohort import Cohort
from graders.batch.settle.marks import Part, Row
from graders.checks.waivers import described
from graders.course.model import Exercise, translations
from graders.messages import translated
from graders.report.problems import Problem
from graders.report.source_code import MAX_CHARACTERS, Listing
from graders.report.words import Words
from graders.results import CheckResult


class Captions:
    def __init__(self, cohort: Cohort, words: Words) -> None:
        self._cohort, self._task, self._words = cohort, cohort.task, words

    def title(self, exercise: Exercise) -> str:
        return translated(translations(exercise.spec.title), self._words.lang) or exercise.id

    def title_of(self, exercise_id: str) -> str:
        return next(self.title(one) for one in self._task.exercises if one.id == exercise_id)

    def weight(self, part: Part) -> float:
        return self._task.assignment.weights[part.exercise.id] if self._task.assignment else 1

    def mark(self, mark: float | None, out_of: float) -> str:
        return (
            f"? / {self._words.number(out_of)}"
            if mark is None
            else self._words.fraction(mark, out_of)
        )

    def notes(self, row: Row) -> list[str]:
        """How the mark was reached, where the reports do not show it."""
        words, override, notes = self._words, row.override, []
        if row.mark is None:
            notes.append(words("report.not-final"))
        elif not self._task.assignment:
            notes += self.part_notes(row.parts[0])
        elif override.mark is not None:
            notes.append(words("report.final-mark", mark=self.mark(row.mark, self._task.points)))
        if row.delay.days:
            key = "sheet.late" if row.delay.penalty else "sheet.late-free"
            notes.append(words(key, days=row.delay.days, penalty=row.delay.penalty))
        elif row.delay.is_late:
            notes.append(words("sheet.late-unknown"))
        if self._task.assignment and override.adjust and override.mark is None:
            sign = "+" if override.adjust > 0 else "−"
            notes.append(words("sheet.adjusted", points=sign + words.number(abs(override.adjust))))
        return notes

    def part_notes(self, part: Part) -> list[str]:
        if (
            part.mark is None
            or not part.settled
            or (part.mark == part.settled.score and not part.is_marked)
        ):
            return []
        return [
            self._words("report.final-mark", mark=self.mark(part.mark, part.exercise.spec.points))
        ]

    def absence(self, part: Part) -> str:
        """Why there is no report."""
        if part.problem == "missing":
            return self._words(
                "sheet.left-out" if "missing" in part.flags and part.mark == 0 else "sheet.missing"
            )
        return self._words(part.result.outcome.message or "sheet.missing")

    def waived(self, part: Part) -> list[str]:
        kinds = map(described, self._cohort.decisions.waived(part.exercise.id))
        return [self._words("sheet.waived", inputs=kind) for kind in kinds if kind]

    def said(self, part: Part, problem: Problem | None, shown: list[Problem]) -> list[str]:
        """The comments made to groups: each at its own problem, and else at None."""

        def home(checks: tuple[str, ...]) -> Problem | None:
            return next((p for p in shown if any(c.id in checks for c in p.checks)), None)

        return [
            applied.decision.comment
            for applied in part.group_decisions
            if applied.decision.comment and home(applied.share.checks) is problem
        ]

    def listings(
        self, row: Row, part: Part, checks: Iterable[CheckResult], most: int = MAX_CHARACTERS
    ) -> tuple[list[Listing], list[tuple[str, str, str]]]:
        """And the comments whose line is gone: the key, the code and the text of each."""
        files = self._cohort.code(row, part)
        listings = (Listing.of(name, text, most // len(files)) for name, text in files.items())
        found = {listing.key: listing for listing in listings}
        lost = [c.finding for c in checks if c.status != "passed"]
        for listing in found.values():
            listing.mark(place for finding in lost if finding for place in finding.marked)
        strays = []
        for key, said in part.decision.lines.items():
            name, _, number = key.rpartition(":")
            if name in found and (line := found[name].find(int(number), said.code)):
                found[name].comments.setdefault(line, []).append((key, said.comment))
            else:
                strays.append((key, said.code, said.comment))
        return list(found.values()), strays
