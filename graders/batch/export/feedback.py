"""Each student's page, and the zip that takes the pages back to Moodle."""

import zlib
from collections import defaultdict
from collections.abc import Iterator

from markupsafe import Markup
from msgspec import structs

from graders.batch.cohort import Cohort
from graders.batch.export.captions import Captions
from graders.batch.export.templates import templates
from graders.batch.intake.roster import Roster
from graders.batch.intake.table import undated_zip
from graders.batch.settle.lateness import Delay
from graders.batch.settle.marks import Part, Row
from graders.batch.settle.overrides import Override
from graders.report.words import Words


class Pages:
    """A student's sheet is on two pages, and only changes with what is decided about them."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._made: dict[str, tuple[Row, bytes]] = {}

    def sheet(self, cohort: Cohort, row: Row) -> Markup:
        made = self._made.get(row.id)
        if not made or made[0] != row:
            made = self._made[row.id] = row, zlib.compress(self._sheet(cohort, row).encode(), 1)
        return Markup(zlib.decompress(made[1]).decode())

    def page(self, cohort: Cohort, row: Row) -> bytes:
        return self._around(cohort, row, self.sheet(cohort, row))

    def team_page(self, cohort: Cohort, members: list[Row], name: str) -> bytes:
        """What was decided about one member is not for the others to read."""
        first = members[0]
        person = structs.replace(first.person, name=name)
        shown = structs.replace(first, claim=structs.replace(first.claim, person=person))
        is_alike = all(_decided(member) == _decided(first) for member in members)
        if not is_alike:
            parts = list(map(_automatic, first.parts))
            shown = structs.replace(shown, parts=parts, override=Override(), delay=Delay())
        return self._around(cohort, shown, self._sheet(cohort, shown, not is_alike))

    def _sheet(self, cohort: Cohort, row: Row, team: bool = False) -> Markup:
        say = Captions(cohort, self.words)
        template = templates().get_template("sheet.html")
        return Markup(
            template.render(row=row, task=cohort.task, words=self.words, say=say, team=team)
        )

    def _around(self, cohort: Cohort, row: Row, sheet: Markup) -> bytes:
        template = templates().get_template("student.html")
        return template.render(row=row, task=cohort.task, words=self.words, sheet=sheet).encode()


def _decided(row: Row) -> object:
    override = structs.replace(row.override, dismissed={})
    return override, row.mark, row.delay, [part.group_decisions for part in row.parts]


def _automatic(part: Part) -> Part:
    report = part.result.outcome.report
    mark = report.score if report and not (report.undecided or report.has_error) else None
    return Part(exercise=part.exercise, result=part.result, settled=report, mark=mark, flags={})


def moodle_zip(cohort: Cohort, pages: Pages) -> bytes:
    def members() -> Iterator[tuple[str, bytes]]:
        file = pages.words("batch.feedback-file")
        for (number, name), readers in _recipients(cohort.rows, cohort.roster).items():
            # Moodle splits the name at underscores, and ignores one that starts with . or ~.
            name = "".join(c if c.isalnum() else " " for c in name).strip()[:80] or "x"
            content = (
                pages.team_page(cohort, readers, name)
                if readers[1:]
                else pages.page(cohort, readers[0])
            )
            yield f"{name}_{number}_assignsubmission_file_{file}", content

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
