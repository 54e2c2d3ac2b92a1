"""Each student's page, and the zip that takes the pages back to Moodle."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec import structs

from graders.batch.intake.roster import Roster
from graders.batch.intake.table import undated_zip
from graders.batch.settle.lateness import Delay
from graders.batch.settle.marks import Part, Row
from graders.batch.settle.overrides import Override
from graders.batch.task import Task
from graders.course.model import translations
from graders.messages import translated
from graders.report import html
from graders.report.words import Words


class Wording:
    """What the student's page and the class page both say about a student."""

    def __init__(self, task: Task, words: Words) -> None:
        self._task, self._words = task, words

    def title(self, part: Part) -> str:
        return translated(translations(part.exercise.spec.title), self._words.lang)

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
        return notes + ([f"{words('report.comment')}\n{row.comment}"] if row.comment else [])

    def part_notes(self, part: Part) -> list[str]:
        if part.mark is None or not part.settled or part.mark == part.settled.score:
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


def page(row: Row, task: Task, words: Words, team: str = "") -> bytes:
    """A `team` whose members' marks differ is shown the automatic reports alone."""
    template = html.templates().get_template("student.html")
    return template.render(
        row=row, task=task, words=words, say=Wording(task, words), team=team
    ).encode()


def moodle_zip(
    rows: list[Row],
    roster: Roster | None,
    task: Task,
    words: Words,
    own_page: Callable[[Row], bytes],
) -> bytes:
    def members() -> Iterator[tuple[str, bytes]]:
        for (number, name), readers in _recipients(rows, roster).items():
            # Moodle splits the name at underscores, and ignores one that starts with . or ~.
            name = "".join(c if c.isalnum() else " " for c in name).strip()[:80] or "x"
            content = (
                _team_page(readers, name, task, words) if readers[1:] else own_page(readers[0])
            )
            yield f"{name}_{number}_assignsubmission_file_{words('batch.feedback-file')}", content

    return undated_zip(members())


def _recipients(rows: list[Row], roster: Roster | None) -> dict[tuple[str, str], list[Row]]:
    """Moodle reads the number as it wrote it: a team's id for teams, and else a participant's."""
    has_worksheet = bool(roster and roster.kind == "moodle")
    found: dict[str, dict[str, Row]] = defaultdict(dict)
    names = {}
    for row in rows:
        if has_worksheet and row.person.row is None:
            continue
        if roster and has_worksheet and not roster.has_teams:
            folders = {row.person.keys["moodle"]: row.name} if row.has_work else {}
        else:
            folders = {
                h.number: h.name for h in row.claim.handins if h.platform == "moodle" and h.number
            }
        for number, name in folders.items():
            found[number][row.id], names[number] = row, name
    return {(number, names[number]): list(readers.values()) for number, readers in found.items()}


def _team_page(members: list[Row], name: str, task: Task, words: Words) -> bytes:
    """What was decided about one member is not for the others to read."""
    first = members[0]
    shown = structs.replace(
        first, claim=structs.replace(first.claim, person=structs.replace(first.person, name=name))
    )
    if all(
        (m.override, m.mark, m.delay) == (first.override, first.mark, first.delay) for m in members
    ):
        return page(shown, task, words)
    parts = [
        structs.replace(part, settled=report, mark=report.score if report else None, flags={})
        for part in first.parts
        for report in [part.result.outcome.report]
    ]
    return page(
        structs.replace(shown, parts=parts, override=Override(), delay=Delay()), task, words, name
    )
