"""Groups a report's findings by cause, and puts the one to fix first at the front."""

from msgspec import Struct

from graders.results import CheckResult, Finding, Report


class Problem(Struct, frozen=True):
    """One cause: the check that shows it best, and the others that it also costs."""

    lead: CheckResult
    finding: Finding
    others: list[CheckResult]


def problems(report: Report) -> list[Problem]:
    groups: dict[str, list[tuple[CheckResult, Finding]]] = {}
    for check in report.checks:
        if check.finding and check.status != "passed":
            cause = check.mistake or check.finding.cause or check.id
            groups.setdefault(cause, []).append((check, check.finding))
    found = []
    for group in groups.values():
        lead, finding = min(group, key=lambda pair: _clarity(*pair))
        found.append(Problem(lead, finding, [check for check, _ in group if check is not lead]))
    return sorted(found, key=_urgency)


def _clarity(check: CheckResult, finding: Finding) -> tuple[bool, bool, int, int]:
    steps = len(finding.inputs) + len(finding.calls)
    return not check.counts, check.status == "skipped", not check.id.startswith("rule."), steps


def _urgency(problem: Problem) -> tuple[int, ...]:
    """Crashes before wrong answers, then in the spec's order, with wording last."""
    lead = problem.lead
    return (
        lead.status != "error",
        not lead.counts,
        ("failed", "undecided", "skipped", "error").index(lead.status),
        lead.id == "wording",
        not problem.finding.error,
        not lead.mistake,
        lead.id.startswith("transcript."),
    )
