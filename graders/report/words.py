"""The sentences that every format shares."""

import shlex
import subprocess
import sys

from graders import languages
from graders.messages import catalogue, number, translated, word
from graders.results import END_OF_INPUT, CheckResult, Clue, Finding, Phrase, Place, Report, say
from graders.running.sandbox import why_not_bubblewrap
from graders.text import printable, shorten

_FILE_LINES = 12
SYMBOLS = {"passed": "✓", "failed": "✗", "skipped": "–", "undecided": "?", "error": "!"}
SYMBOLS["partly"] = "◐"


class Words:
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __call__(self, phrase: Phrase | str, /, **values: str | float | Phrase) -> str:
        return word(say(phrase, **values) if isinstance(phrase, str) else phrase, self.lang)

    def __contains__(self, key: str) -> bool:
        return key in catalogue(self.lang)

    def number(self, value: float) -> str:
        return number(value, self.lang)

    def title(self, titled: CheckResult | Report) -> str:
        return translated(titled.title, self.lang)

    def titles(self, checks: list[CheckResult], at_most: int | None = None) -> str:
        shown = checks[:at_most]
        return " · ".join([*map(self.title, shown), *(["…"] if len(shown) < len(checks) else [])])

    def first_heading(self, check: CheckResult) -> str:
        is_urgent = check.counts and self.look(check) == "failed"
        return self("report.first" if is_urgent else "report.look")

    def look(self, check: CheckResult) -> str:
        """Its status, unless an instructor gave it some of its points, or there is more to check."""
        if check.is_to_check:
            return "undecided"
        return "partly" if check.awarded and check.status == "failed" else check.status

    def hint(self, check: CheckResult) -> str:
        return " ".join(translated(check.hint or {}, self.lang).split())

    def fraction(self, score: float, out_of: float) -> str:
        return f"{number(score, self.lang)} / {number(out_of, self.lang)}"

    def points(self, check: CheckResult) -> str:
        if not check.max_score:
            return self("report.advice")
        if check.status == "undecided":
            points = f"? / {number(check.max_score, self.lang)}"
        else:
            points = self.fraction(check.score, check.max_score)
        if check.is_to_check:
            return f"{points}, {self('standing.to-check')}"
        return self("report.bonus-points", points=points) if check.is_bonus else points

    def remarks(self, report: Report, is_marked: bool = False) -> list[str]:
        """What must be read beside the mark, which an instructor may have given."""
        remarks = [self("report.partial")] if report.partial else []
        remarks += map(self, report.notes)
        if report.has_error and not is_marked:
            remarks.append(self("report.has-error"))
        if report.undecided and not is_marked:
            remarks.append(self("report.undecided", points=report.undecided))
        if report.bonus:
            remarks.append(self("report.bonus", points=report.bonus))
        return remarks

    def isolation(self, report: Report) -> str:
        if report.sandbox == "none":
            return self("report.no-isolation")
        why = why_not_bubblewrap() if report.sandbox != "bubblewrap" else None
        return self("report.isolation", sandbox=report.sandbox) + (f" {self(why)}" if why else "")

    def place(self, place: Place) -> str:
        key = "report.place" if place.cell is None else "report.cell"
        where = self(key, file=place.file, line=place.line, cell=place.cell or 0)
        return self("report.in", place=where, name=place.function) if place.function else where

    def clues(self, finding: Finding) -> list[Clue]:
        """In the order of the program's text."""
        return sorted(finding.clues, key=lambda c: (c.place.file, c.place.cell or 0, c.place.line))

    def typed(self, finding: Finding) -> str:
        return "  ".join(map(keystrokes, finding.inputs))

    def setting(self, finding: Finding) -> list[str]:
        """How the run was started, beyond what was typed."""
        lines = []
        if finding.arguments:
            lines.append(self("report.arguments", arguments=command_line(*finding.arguments)))
        if finding.drawn:
            lines.append(self("report.drawn", values=", ".join(finding.drawn)))
        return lines

    def files(self, finding: Finding, most: int | None = _FILE_LINES) -> dict[str, list[str]]:
        """The data files of the run: a heading for each, and its first lines."""
        shown = {}
        for name, data in finding.files.items():
            text = None if b"\0" in data else printable(data.decode(errors="replace"))
            rows = [shorten(row.expandtabs(4), 200) for row in (text or "").splitlines()]
            is_cut_short = bool(text) and not data.endswith(b"\n")
            key = "report.file-unended" if is_cut_short else "report.file"
            shown[self(key, name=name)] = rows[:most] + ["…"] * (len(rows[:most]) < len(rows))
        return shown

    def work(self, finding: Finding) -> list[list[str]]:
        """The table of sizes and steps: a row of headings, and then one for each size."""
        rows = [
            [str(rung.size), str(rung.expected), "> " * rung.is_cut + str(rung.got)]
            for rung in finding.work
        ]
        return [[self(f"work.{key}") for key in ("size", "expected", "got")], *rows] if rows else []

    def work_lines(self, finding: Finding) -> list[str]:
        rows = self.work(finding)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["   ".join(map(str.rjust, row, widths)) for row in rows]

    def by_hand(self, finding: Finding, report: Report) -> list[str]:
        """How to see it again without the grader."""
        lines = [self("report.create-files")] if finding.files else []
        if finding.inputs or finding.arguments or finding.files or finding.dialogue:
            start = languages.named(report.language).command(report.entry)
            command = command_line(*start, *finding.arguments)
            key = "report.run-and-type" if finding.inputs else "report.command-to-run"
            lines.append(self(key, command=command, inputs=self.typed(finding)))
        elif finding.calls:
            is_whole = finding.calls[0].startswith("from ")
            lines.append(self("report.paste" if is_whole else "report.call-it"))
        return lines + ([self("report.forced")] if finding.forced else [])

    def also(self, others: list[CheckResult], cost: float, whole: bool = True) -> str:
        """The other checks that a cause spoils, and all that it costs."""
        if whole or len(others) <= 3:
            text = self("report.also", checks=self.titles(others))
        else:
            text = self("report.also-many", count=len(others))
        key = "report.waiting" if others[0].status == "undecided" else "report.cost"
        return f"{text} {self(key, points=cost)}" if cost else text

    def message(self, check: CheckResult) -> str:
        """The whole finding as plain text, for formats that have one field for it."""
        if not (finding := check.finding):
            return ""
        lines = [self(finding.summary), *finding.calls]
        if finding.labels:
            lines[-1] += f"    {', '.join(finding.labels)}"
        lines += self.setting(finding) + self.work_lines(finding)
        for heading, rows in self.files(finding).items():
            lines += [heading, *(f"  {row}" for row in rows)]
        if finding.inputs:
            lines.append(self("report.typed", inputs=self.typed(finding)))
        if finding.expected is not None:
            lines.append(self("report.expected-is", value=finding.expected))
            lines.append(self("report.got-is", value=finding.got or self("report.nothing")))
        elif finding.dialogue and not finding.error:
            step = finding.dialogue[-1]
            sides = {"report.expected-is": step.expected, "report.got-is": step.obtained}
            for key, side in sides.items():
                lines += [self(key, value=line.printed) for line in side if line.marked][:4]
        lines += [f"{self.place(place)}: {place.code}" for place in finding.places]
        lines += [finding.error, *map(self, finding.notes)]
        for clue in self.clues(finding):
            lines += [f"{self.place(clue.place)}: {clue.place.code}", f"  {self(clue.why)}"]
        lines.append(self.hint(check))
        return "\n".join(filter(None, lines))


def keystrokes(line: str) -> str:
    return "Ctrl-D" if line == END_OF_INPUT else f"{line}⏎"


def command_line(*arguments: str) -> str:
    """A command that can be pasted into this system's shell."""
    return subprocess.list2cmdline(arguments) if sys.platform == "win32" else shlex.join(arguments)
