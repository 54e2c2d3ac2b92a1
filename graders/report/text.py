"""The terminal report: the mark, what works, and the one thing to fix next."""

from collections.abc import Sequence

from graders.report import layout, trace
from graders.report.layout import spread, style, wrap
from graders.report.problems import Problem, measured, problems
from graders.report.words import SYMBOLS, Words, command_line
from graders.results import END_OF_INPUT, CheckResult, Finding, Place, Report
from graders.text import printable

COLOURS = {
    "passed": "green",
    "failed": "red",
    "skipped": "yellow",
    "undecided": "yellow",
    "error": "magenta",
}
_RECENT_STEPS = 3
_RECENT_CALLS = 24


class TextReport:
    def __init__(self, report: Report, lang: str, width: int, replay: Sequence[str] = ()) -> None:
        """`replay` holds the arguments that would grade this submission again."""
        self._report, self._words = report, Words(lang)
        self._width = max(min(width, 120), 30)
        self._replay = replay

    def render(self, verbose: bool = False) -> str:
        report, words = self._report, self._words
        found = problems(report)
        blocks = [self.heading()]
        if verbose:
            blocks.append([line for check in report.checks for line in self.check_line(check)])
            blocks += [self.problem(problem, whole=True) for problem in [*found, *measured(report)]]
        else:
            shown = [p for p in found[:1] if p.lead.counts or report.score == report.max_score]
            blocks.append(self._what_works())
            for problem in shown:
                blocks.append(
                    [style(words.first_heading(problem.lead), bold=True), *self.problem(problem)]
                )
            blocks.append(self._the_rest(found[len(shown) :]))
        blocks.append(wrap(words.isolation(report), self._width, "", dim=True))
        return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"

    def replay(self, run_command: str, with_trace: bool = False) -> str:
        """Each check's whole evidence, and how to see it again without the grader."""
        words, lines = self._words, []
        for check in self._report.checks:
            if self._words.look(check) == "passed" or not (finding := check.finding):
                lines += [*self.check_line(check), *wrap(words("report.passes"), self._width), ""]
                continue
            lines += [*self.problem(Problem(check, finding, []), whole=True), ""]
            lines += self._trace(finding) if with_trace else []
            if finding.inputs or finding.arguments or finding.files:
                lines += self._by_hand(finding, run_command)
            elif finding.calls[:1] and finding.calls[0].startswith("from "):
                lines += wrap(words("report.paste"), self._width, "")
        return "\n".join(lines).rstrip() + "\n"

    def _trace(self, finding: Finding) -> list[str]:
        words, width = self._words, self._width
        if not finding.trace:
            has_one = any(check.finding and check.finding.trace for check in self._report.checks)
            return [] if has_one else [*wrap(words("trace.none"), width, ""), ""]
        heading = wrap(words("trace.heading"), width, "", bold=True)
        return [*heading, *trace.table(finding.trace, words, width), ""]

    def _by_hand(self, finding: Finding, run_command: str) -> list[str]:
        words, command = self._words, f"{run_command} {command_line(*finding.arguments)}".strip()
        keys = ["report.create-files"] * bool(finding.files)
        keys.append("report.inputs-to-type" if finding.inputs else "report.command-to-run")
        lines = [
            line for key in keys for line in wrap(words(key, command=command), self._width, "")
        ]
        named = {"": words("report.empty-line"), END_OF_INPUT: words("report.end-of-input")}
        lines += [f"    {style(named.get(line, line), fg='cyan')}" for line in finding.inputs]
        return lines + (wrap(words("report.forced"), self._width, "") if finding.forced else [])

    def heading(self) -> list[str]:
        report, words = self._report, self._words
        mark = words.fraction(report.score, report.max_score)
        lines = spread(f"{words.title(report)} · {report.entry}", mark, self._width, bold=True)
        won, waiting = (
            int(self._width * points / (report.max_score or 1))
            for points in (report.score, report.undecided)
        )
        bar = style("━" * won, fg="green") + style("┅" * waiting, fg="yellow")
        lines.append(bar + style("─" * (self._width - won - waiting), dim=True))
        return lines + [line for r in words.remarks(report) for line in wrap(r, self._width, "")]

    def check_line(self, check: CheckResult, bold: bool = False) -> list[str]:
        look = "undecided" if check.is_to_check else check.status
        title = f"{SYMBOLS[look]} {self._words.title(check)}"
        points = self._words.points(check)
        return spread(title, points, self._width, fg=COLOURS[look], bold=bold)

    def problem(self, problem: Problem, whole: bool = False) -> list[str]:
        words, width, finding = self._words, self._width, problem.finding
        lines = [*self.check_line(problem.lead, bold=True), *wrap(words(finding.summary), width)]
        lines += self._evidence(finding, whole)
        for note in finding.notes:
            lines += wrap(words(note), width)
        lines += wrap(words("clue.heading"), width, bold=True) if finding.clues else []
        for clue in words.clues(finding):
            lines += self._place(clue.place) + wrap(words(clue.why), width, "      ")
        lines += wrap(words.hint(problem.lead), width, fg="yellow")
        if problem.others:
            lines += wrap(words.also(problem.others, problem.cost, whole), width, dim=True)
        if self._replay and (finding.inputs or finding.calls or finding.arguments or finding.files):
            command = command_line(
                "grade", "replay", self._replay[0], problem.lead.id, *self._replay[1:]
            )
            lines.append("  " + style(words("report.replay", command=command), dim=True))
            lines += wrap(words("trace.add"), width, dim=True) if finding.trace else []
        return lines

    def _evidence(self, finding: Finding, whole: bool) -> list[str]:
        lines = [
            *_calls(finding, whole),
            *self._setting(finding, whole),
            *self._dialogue(finding, whole),
            *self._results(finding),
            *(f"    {row}" for row in self._words.work_lines(finding)),
        ]
        for place in finding.places:
            lines += self._place(place)
        for line in printable(finding.error).split("\n"):
            lines += wrap(line, self._width, "    ", fg="red")
        return lines

    def _setting(self, finding: Finding, whole: bool) -> list[str]:
        words, width = self._words, self._width
        lines = [row for line in words.setting(finding) for row in wrap(line, width, fg="cyan")]
        files = words.files(finding, None) if whole else words.files(finding)
        for heading, rows in files.items():
            lines += wrap(heading, width, fg="cyan")
            lines += [f"    {style('│', dim=True)} {row}" for row in rows]
        return lines

    def _dialogue(self, finding: Finding, whole: bool) -> list[str]:
        words, width, lines = self._words, self._width, list[str]()
        steps = finding.dialogue if whole else finding.dialogue[-_RECENT_STEPS:]
        if finding.inputs and (len(steps) < len(finding.dialogue) or not steps):
            lines += wrap(words("report.typed", inputs=words.typed(finding)), width, fg="cyan")
        if any(step.obtained or step.expected for step in steps):
            headings = words("report.expected-run"), words("report.your-run")
            lines += layout.dialogue(steps, headings, width)
        return lines

    def _results(self, finding: Finding) -> list[str]:
        if finding.expected is None:
            return []
        labels = self._words("report.expected"), self._words("report.got")
        values = finding.expected, finding.got or self._words("report.nothing")
        indent, lines = " " * (max(map(len, labels)) + 8), list[str]()
        for label, value, colour in zip(labels, values, ("green", "red"), strict=True):
            first, *rest = wrap(value, self._width, indent, fg=colour) or [indent]
            lines += [f"      {label}".ljust(len(indent)) + first[len(indent) :], *rest]
        return lines

    def _place(self, place: Place) -> list[str]:
        heading = wrap(self._words.place(place), self._width, "    ", dim=True)
        return heading + wrap(place.code, self._width, "      ", bold=True)

    def _what_works(self) -> list[str]:
        report, words = self._report, self._words
        clear = [check for check in report.checks if words.look(check) == "passed"]
        passed = [check for check in clear if check.counts]
        remarks = [words(check.finding.summary) for check in clear if check.finding]
        if report.score == report.max_score and any(check.is_to_check for check in report.checks):
            return wrap(words("standing.no-mark-lost"), self._width, "", fg="yellow")
        if not passed:
            return []
        if report.score == report.max_score:
            text = words("report.all-pass", count=len(passed))
        else:
            titles = words.titles(passed, at_most=4)
            total = sum(check.counts for check in report.checks)
            text = words("report.some-pass", count=len(passed), total=total, checks=titles)
        lines = wrap(f"✓ {text}", self._width, "", fg="green")
        return lines + [line for remark in remarks for line in wrap(remark, self._width)]

    def _the_rest(self, rest: list[Problem]) -> list[str]:
        if not rest:
            return []
        lines = [line for problem in rest[:3] for line in self.check_line(problem.lead)]
        return [
            *lines,
            *wrap(self._words("report.more", count=len(rest)), self._width, "", dim=True),
        ]


def _calls(finding: Finding, whole: bool) -> list[str]:
    """Code is never wrapped, so that it can be pasted."""
    calls = [f"    {style(call, fg='cyan')}" for call in finding.calls]
    if len(calls) > _RECENT_CALLS and not whole:
        calls[:-_RECENT_CALLS] = ["    …"]
    if finding.labels:
        calls[-1] += style(f"    # {', '.join(finding.labels)}", dim=True)
    return calls
