"""One student's whole assignment: a report for each exercise, and one total."""

import json
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from graders.course.assignments import Assignment
from graders.messages import LANGUAGES, translated
from graders.report.json import FORMAT, as_data
from graders.report.words import SYMBOLS, Words
from graders.results import CheckResult, Finding, Phrase, Report, Status, Translations, tidy
from graders.version import __version__

# Whether these are the student's doing, the grader cannot tell.
_QUESTIONS = ("unclear-answer", "unsupported-archive")


class Part(Struct, frozen=True):
    """An exercise's report, or the code and message of what prevented one."""

    id: str
    title: Translations
    points: float
    report: Report | None = None
    problem: str | None = None
    message: Phrase | None = None

    @property
    def score(self) -> float:
        return self.report.score if self.report else 0

    @property
    def max_score(self) -> float:
        return self.report.max_score if self.report else self.points

    @property
    def undecided(self) -> float:
        return self.report.undecided if self.report else self.points * (self.problem in _QUESTIONS)

    @property
    def status(self) -> Status:
        if self.report and self.report.has_error:
            return "error"
        if self.score == self.max_score:
            return "passed"
        return "undecided" if tidy(self.score + self.undecided) >= self.max_score else "failed"


class AssignmentReport(Struct, frozen=True):
    id: str
    title: Translations
    assignment: Assignment
    parts: list[Part]

    @property
    def score(self) -> float:
        return self.assignment.mark({p.id: (p.score, p.max_score) for p in self.parts})

    @property
    def undecided(self) -> float:
        hoped = {p.id: (p.score + p.undecided, p.max_score) for p in self.parts}
        return tidy(self.assignment.mark(hoped) - self.score)

    def as_one(self) -> Report:
        """For formats that know only one list of checks. Their points add up to the same total."""
        weights, exact = self.assignment.weights, list[CheckResult]()
        for part in self.parts:
            scale = self.assignment.points * weights[part.id] / sum(weights.values())
            checks = part.report.checks if part.report else [_stand_in(part)]
            exact += [_in_the_whole(check, part, scale) for check in checks]
        reports = [part.report for part in self.parts if part.report]
        return Report(
            grader=__version__,
            spec="+".join(report.spec for report in reports),
            exercise=self.id,
            title=self.title,
            language=next((report.language for report in reports), "python"),
            entry=next((report.entry for report in reports), ""),
            seed=next((report.seed for report in reports), 0),
            sandbox=next((report.sandbox for report in reports), "none"),
            checks=_rounded(exact),
            notes=[note for report in reports for note in report.notes],
        )

    def json(self, lang: str) -> str:
        def described(part: Part) -> dict[str, Any]:
            return {
                "weight": tidy(self.assignment.weights[part.id]),
                "score": part.score,
                "max_score": tidy(part.max_score),
                "problem": part.problem,
                "message": Words(lang)(part.message) if part.message else None,
                "report": as_data(part.report, lang) if part.report else None,
            }

        data = {
            "format": FORMAT,
            "grader": __version__,
            "assignment": self.id,
            "score": self.score,
            "max_score": tidy(self.assignment.points),
            "undecided": self.undecided,
            "exercises": {part.id: described(part) for part in self.parts},
        }
        return json.dumps(data, indent=2) + "\n"

    def html(self, lang: str) -> str:
        from graders.report.html import templates

        page = templates().get_template("assignment.html")
        return page.render(whole=self, words=Words(lang), translated=translated)

    def text(self, lang: str, width: int, replay: Sequence[str], verbose: bool) -> str:
        """The total comes last, where a terminal leaves it in view."""
        from graders.report.layout import spread, wrap
        from graders.report.text import COLOURS, TextReport

        words, width = Words(lang), max(min(width, 120), 30)
        blocks, summary = [], []
        for part in self.parts:
            if part.report and (verbose or part.status != "passed"):
                again = [*replay, "--exercise", part.id]
                blocks.append(TextReport(part.report, lang, width, again).render(verbose))
            title = f"{SYMBOLS[part.status]} {translated(part.title, lang)}"
            title += f" · {part.report.entry}" if part.report else ""
            weight = words("assignment.weight", weight=self.assignment.weights[part.id])
            mark = f"{words.fraction(part.score, part.max_score)}  {weight}"
            summary += spread(title, mark, width, fg=COLOURS[part.status])
            told = [part.message] if part.message else []
            told += (
                part.report.notes if part.report and not verbose and part.status == "passed" else []
            )
            summary += [line for phrase in told for line in wrap(words(phrase), width)]
        total = words.fraction(self.score, self.assignment.points)
        summary += spread(translated(self.title, lang), total, width, bold=True)
        if self.undecided:
            summary += wrap(words("report.undecided", points=self.undecided), width, "")
        return "\n".join([*blocks, *summary]) + "\n"


def _in_the_whole(check: CheckResult, part: Part, scale: float) -> CheckResult:
    """Named after its exercise too, which is worth `scale` points in all."""
    title = {
        lang: " · ".join(dict.fromkeys(translated(t, lang) for t in (part.title, check.title)))
        for lang in LANGUAGES
    }
    finding = check.finding
    if finding and finding.cause:
        finding = structs.replace(finding, cause=f"{part.id}:{finding.cause}")
    return structs.replace(
        check,
        id=f"{check.id}@{part.id}",
        title=title,
        max_score=check.max_score * scale / (part.max_score or 1),
        finding=finding,
        mistake=check.mistake and f"{check.mistake}@{part.id}",
    )


def _rounded(checks: list[CheckResult]) -> list[CheckResult]:
    """As running totals, those that passed first, so that both the mark and the total add up."""
    points, reached, given = {}, 0.0, 0.0
    for check in sorted((c for c in checks if c.counts), key=lambda c: c.status != "passed"):
        reached += check.max_score
        total = round(reached + 1e-9, 2)
        points[check.id], given = total - given, total
    return [
        structs.replace(c, max_score=tidy(round(points.get(c.id, c.max_score), 2))) for c in checks
    ]


def _stand_in(part: Part) -> CheckResult:
    return CheckResult(
        id="answer",
        title=part.title,
        status=part.status,
        max_score=part.points,
        finding=Finding(summary=part.message) if part.message else None,
    )
