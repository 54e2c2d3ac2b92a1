"""The class, grouped by what goes wrong: a known mistake, one smallest input, or one way."""

import hashlib
import re
from collections import Counter, defaultdict

from msgspec import Struct

from graders.batch.settle.marks import Part, Row
from graders.batch.task import Task
from graders.report.problems import Problem, problems
from graders.results import Finding, Report, tidy
from graders.text import squash

_PREAMBLE = ("from ", "import ")


class Member(Struct, frozen=True):
    row: Row
    part: Part
    problem: Problem
    """As found, before any decision."""

    @property
    def checks(self) -> list[str]:
        return [check.id for check in self.problem.checks]

    @property
    def lost(self) -> float:
        """In the exercise's points, as things stand."""
        if not self.part.settled or self.row.override.mark is not None or self.part.is_marked:
            return 0
        own, settled = self.checks, self.part.settled.checks
        return sum(c.max_score - c.score for c in settled if c.counts and c.id in own)


class Fault(Struct, frozen=True):
    key: str
    members: list[Member]
    is_mixed: bool
    """Whether its members go wrong in one way, but each on another input or in other words."""
    weight: float
    """What one of the exercise's points is worth in the mark."""

    @property
    def example(self) -> Member:
        return self.members[0]

    @property
    def call(self) -> str:
        """The one short call on which they all fail, if there is one."""
        lead, calls = self.example.problem.lead, self.example.problem.finding.calls
        is_shared = len(calls) == 1 and not (self.is_mixed or lead.mistake)
        return calls[0] if is_shared and lead.status == "failed" and len(calls[0]) < 70 else ""

    @property
    def outcomes(self) -> list[str]:
        """What their programs gave, the commonest first."""
        findings = (member.problem.finding for member in self.members)
        given = Counter(f.error.partition(":")[0] or f.got or "" for f in findings)
        return [text for text, _ in given.most_common() if text]

    @property
    def each(self) -> float:
        """What it costs a student at most, in the exercise's points."""
        return max(member.problem.cost for member in self.members)

    @property
    def cost(self) -> float:
        return tidy(round(self.weight * sum(member.problem.cost for member in self.members), 1))

    @property
    def lost(self) -> float:
        return tidy(round(self.weight * sum(member.lost for member in self.members), 1))


def faults_of(rows: list[Row], task: Task) -> list[Fault]:
    """The costliest first. No decision changes them, nor their order."""
    found = []
    for index, exercise in enumerate(task.exercises):
        signed = [
            (Member(row, part, problem), *_signs(problem, report))
            for row in rows
            if (report := (part := row.parts[index]).result.outcome.report)
            for problem in causes_in(report)
        ]
        counts = Counter(exact for _, exact, _ in signed)
        groups: dict[str, list[tuple[Member, str]]] = defaultdict(list)
        for member, exact, rough in signed:
            groups[exact if counts[exact] > 1 else rough].append((member, exact))
        weight = task.share(exercise)
        for sign, group in groups.items():
            key = hashlib.sha256(f"{exercise.id} {sign}".encode(errors="replace")).hexdigest()[:8]
            is_mixed = len({exact for _, exact in group}) > 1
            found.append(Fault(key, [member for member, _ in group], is_mixed, weight))
    return sorted(found, key=lambda fault: (-fault.cost, -len(fault.members), fault.key))


def causes_in(report: Report) -> list[Problem]:
    """Whatever a program that never starts fails, it is for that one reason."""
    found = problems(report)
    lost = [problem for problem in found if problem.lead.status in ("failed", "skipped")]
    if report.starts or not lost:
        return found
    first, *others = (check for problem in lost for check in problem.checks)
    return [Problem(first, lost[0].finding, others), *(p for p in found if p not in lost)]


def _signs(problem: Problem, report: Report) -> tuple[str, str]:
    """What it shares with the very same fault, and with one of its sort."""
    lead, finding = problem.lead, problem.finding
    if lead.mistake:
        return (f"mistake {lead.mistake}",) * 2
    # A decision means the same for all who lose the same checks.
    checks = sorted(check.id for check in problem.checks if check.counts) or [lead.id]
    error = re.match(r"\w*(Error|Exception)\b|", finding.error)
    rough = repr((lead.status, checks, finding.summary.key, error and error[0]))
    if not report.starts:
        return (f"never starts {lead.status} {finding.summary.key} {error and error[0]}",) * 2
    if finding.summary.translations:  # An exercise's own message, or one carried over as text.
        text = next(iter(finding.summary.translations.values()))
        exact = repr((lead.status, checks, text.split("\n")[:2]))
    else:
        exact = rough
    if lead.status == "undecided" or lead.id == "wording":
        return f"{exact} {wording_of(finding)}", rough
    given = [call for call in finding.calls if not call.startswith(_PREAMBLE)]
    given += [
        *finding.arguments,
        *finding.inputs,
        *finding.drawn,
        *map(repr, finding.files.values()),
    ]
    return repr((lead.status, checks, given)) if given else exact, rough


def own_lines(finding: Finding) -> list[str]:
    """What the program printed where it went wrong, or could not be understood."""
    lines = finding.dialogue[-1].obtained if finding.dialogue else []
    return [line.printed for line in [line for line in lines if line.marked] or lines][:3]


def wording_of(finding: Finding) -> str:
    return squash(" ".join(own_lines(finding)))
