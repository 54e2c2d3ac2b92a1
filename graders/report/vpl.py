"""What Moodle VPL reads from an evaluation: comments, then the grade on the activity's scale."""

from collections.abc import Mapping
from contextlib import suppress

from graders.report.problems import problems
from graders.report.words import SYMBOLS, Words
from graders.results import Report, tidy
from graders.text import printable

# With no program to grade, these earn the lowest grade. Any other error proposes none.
_STUDENTS_OWN = ("no-program", "not-code", "no-java", "no-python", "supplied-file", "bad-notebook")


def render(report: Report, lang: str, env: Mapping[str, str]) -> str:
    """Hidden checks count, and show nothing but their title."""
    words = Words(lang)
    lines = [_title(f"{words.title(report)} · {words.fraction(report.score, report.max_score)}")]
    lines += _quoted(*words.remarks(report))
    lines += _quoted(
        *(f"{SYMBOLS[words.look(c)]} {words.title(c)}  {words.points(c)}" for c in report.checks)
    )
    for problem in problems(report):
        if shown := next((c for c in (problem.lead, *problem.others) if not c.hidden), None):
            lines.append(_title(f"{SYMBOLS[words.look(shown)]} {words.title(shown)}"))
            # VPL makes a link of `file:line`.
            places = shown.finding.marked[-1:] if shown.finding else []
            links = (f"{place.file}:{place.line}" for place in places if place.cell is None)
            lines += _quoted(words.message(shown), *links)
    lines += _quoted(words.isolation(report))
    is_known = not any(check.status == "error" and check.counts for check in report.checks)
    return _output(lines, report.score / (report.max_score or 1) if is_known else None, env)


def render_error(code: str, message: str, env: Mapping[str, str]) -> str:
    return _output(_quoted(message), 0 if code in _STUDENTS_OWN else None, env)


def _output(lines: list[str], share: float | None, env: Mapping[str, str]) -> str:
    lowest, highest = 0.0, 10.0
    with suppress(KeyError, ValueError):
        lowest, highest = float(env["VPL_GRADEMIN"]), float(env["VPL_GRADEMAX"])
    grade = [] if share is None else [f"Grade :=>>{tidy(lowest + share * (highest - lowest))}"]
    return "\n".join(["<|--", *lines, "--|>", *grade, ""])


def _title(text: str) -> str:
    return "-" + " ".join(printable(text).split())


def _quoted(*texts: str) -> list[str]:
    """No line of a student's can then start as one of VPL's markers does."""
    return [f">{line}" for text in texts for line in printable(text).splitlines()]
