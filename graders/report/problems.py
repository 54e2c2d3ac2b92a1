"""Groups a report's findings by cause, and puts the one to fix first at the front."""

from msgspec import Struct

from graders.results import CheckResult, Finding, Report, tidy

_Group = list[tuple[CheckResult, Finding]]


class Problem(Struct, frozen=True):
    """One cause: the check that shows it best, and the others that it also costs."""

    lead: CheckResult
    finding: Finding
    others: list[CheckResult]

    @property
    def checks(self) -> list[CheckResult]:
        return [self.lead, *self.others]

    @property
    def cost(self) -> float:
        """The points that all its checks lose."""
        return tidy(sum(check.max_score - check.score for check in self.checks if check.counts))


def problems(report: Report) -> list[Problem]:
    found = []
    for group in _groups(report):
        lead, finding = min(group, key=lambda pair: _clarity(*pair))
        found.append(Problem(lead, finding, [check for check, _ in group if check is not lead]))
    return sorted(found, key=_urgency)


def measured(report: Report) -> list[Problem]:
    """The checks that pass with counts of work to show."""
    passed = (check for check in report.checks if check.status == "passed")
    return [Problem(c, c.finding, []) for c in passed if c.finding and c.finding.work]


def _groups(report: Report) -> list[_Group]:
    """A known mistake takes in the checks that share a cause with one that shows it."""
    lost = [
        (c, c.finding)
        for c in report.checks
        if c.finding and (c.status != "passed" or c.is_to_check)
    ]
    named = {f.cause: check.mistake for check, f in reversed(lost) if check.mistake and f.cause}
    groups: dict[str, _Group] = {}
    for check, finding in lost:
        key = check.mistake or named.get(finding.cause) or finding.cause or check.id
        key += f" {finding.kind}" * (finding.kind in ("beyond", "unvouched"))
        groups.setdefault(key, []).append((check, finding))
    return list(groups.values())


def _clarity(check: CheckResult, finding: Finding) -> tuple[int, ...]:
    return (
        not check.counts,
        check.status == "skipped",
        bool(check.awarded),
        check.hidden,
        not check.mistake,
        not check.id.startswith("rule."),
        bool(finding.error),
        bool(finding.dialogue),
        len(finding.inputs) + len(finding.calls),
    )


def _urgency(problem: Problem) -> tuple[int, ...]:
    """Syntax errors, crashes, then wrong answers, then in the spec's order, with wording last."""
    lead = problem.lead
    return (
        lead.status != "error",
        not lead.counts,
        bool(lead.awarded),
        ("failed", "undecided", "skipped", "error", "passed").index(lead.status),
        problem.finding.summary.key not in ("run.syntax", "run.compile"),
        lead.id == "wording",
        not problem.finding.error,
        not lead.mistake,
        lead.id.startswith("transcript."),
    )
