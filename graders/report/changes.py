"""What changed between two grades of the same work."""

from graders.report.layout import wrap
from graders.report.words import Words
from graders.results import Report


def render(before: Report, after: Report, lang: str, width: int) -> str:
    words = Words(lang)
    passed = {check.id for check in before.checks if check.status == "passed"}
    fixed = [c for c in after.checks if c.status == "passed" and c.id not in passed]
    broken = [c for c in after.checks if c.status != "passed" and c.id in passed]
    lines = wrap(
        words("watch.change", before=before.score, after=after.score), width, "", bold=True
    )
    for key, checks, colour in (("watch.fixed", fixed, "green"), ("watch.broken", broken, "red")):
        if checks:
            lines += wrap(words(key, checks=words.titles(checks, at_most=5)), width, fg=colour)
    return "\n".join(lines) + "\n"
