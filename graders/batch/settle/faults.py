"""The class, grouped by what goes wrong: a known mistake, one smallest input, or one way."""

import hashlib
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import Struct, structs

from graders.batch.settle.marks import Part, Row
from graders.batch.task import Task
from graders.report.problems import Problem, problems
from graders.report.words import keystrokes
from graders.results import CheckResult, Finding, Report, tidy
from graders.text import squash

_PREAMBLE = ("from ", "import ")
_SHORT = 60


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
    """One for each student."""
    is_mixed: bool
    """Whether its members go wrong in one way, but each on another input or in other words."""
    weight: float
    """What one of the exercise's points is worth in the mark."""
    also: list[Row]
    """Those who fail on its input too, but whose points go to another fault."""

    @property
    def example(self) -> Member:
        return self.members[0]

    @property
    def student_count(self) -> int:
        return len(self.members) + len(self.also)

    @property
    def input(self) -> str:
        """The one call, or the few words typed, on which they all fail, if there is one."""
        lead, finding = self.example.problem.lead, self.example.problem.finding
        if self.is_mixed or lead.mistake or not _given(lead, finding):
            return ""
        if finding.calls:
            return finding.calls[0] if len(finding.calls) == 1 else ""
        typed = " ".join([*finding.arguments, *map(keystrokes, finding.inputs)])
        return "" if finding.drawn or finding.files or len(typed) > _SHORT else typed

    @property
    def outcomes(self) -> list[str]:
        """What their programs gave, the commonest first."""
        findings = (member.problem.finding for member in self.members)
        given = Counter(f.error.partition(":")[0] or f.got or "" for f in findings)
        return [text for text, _ in given.most_common() if text]

    @property
    def cost(self) -> float:
        """In the points of the mark, as graded."""
        return tidy(round(self.weight * sum(member.problem.cost for member in self.members), 2))

    @property
    def lost(self) -> float:
        """In the points of the mark, as things stand."""
        return tidy(round(self.weight * sum(member.lost for member in self.members), 2))

    @property
    def lost_by_each(self) -> float:
        """0 unless they all lose the same."""
        losses = {tidy(round(self.weight * member.lost, 2)) for member in self.members}
        return losses.pop() if len(losses) == 1 and not self.also else 0


class _Signs(NamedTuple):
    """What a problem shares with others."""

    exact: str
    """With the very same fault, which costs the same checks."""
    rough: str
    """With one of its sort."""
    given: str = ""
    """With any on the same input."""


def faults_of(rows: list[Row], task: Task) -> list[Fault]:
    """The commonest first. No decision changes them, nor their order."""
    found = []
    for index, exercise in enumerate(task.exercises):
        signed = [
            (Member(row, part, problem), _signs(problem, report))
            for row in rows
            if (report := (part := row.parts[index]).result.outcome.report)
            for problem in causes_in(report)
        ]
        shown = _by_input([member for member, _ in signed])
        tallied = _by_counterexample(rows, index)
        for sign, group in _grouped(signed, tallied).items():
            members = _one_each([member for member, _ in group])
            own = {member.row.id for member in members}
            is_mixed = len({signs.given or signs.exact for _, signs in group}) > 1
            key = hashlib.sha256(f"{exercise.id} {sign}".encode(errors="replace")).hexdigest()[:8]
            failing = shown.get(sign, {}) | ({} if is_mixed else tallied[_tried(members[0])])
            also = [row for row in failing.values() if row.id not in own]
            found.append(Fault(key, members, is_mixed, task.share(exercise), also))
    return sorted(found, key=lambda fault: (-fault.student_count, -fault.cost, fault.key))


def _grouped(
    signed: list[tuple[Member, _Signs]], tallied: dict[str, dict[str, Row]]
) -> dict[str, list[tuple[Member, _Signs]]]:
    """A call stands alone. Any other fault that nobody shares joins those of its sort."""
    counts = Counter(signs.given or signs.exact for _, signs in signed)
    groups = defaultdict(list)
    for member, signs in signed:
        own = signs.given or signs.exact
        is_call = signs.given and len(member.problem.finding.calls) == 1
        is_shared = counts[own] > 1 or len(tallied[_tried(member)]) > 1
        groups[own if is_call or is_shared else signs.rough].append((member, signs))
    return groups


def _by_input(members: list[Member]) -> dict[str, dict[str, Row]]:
    """Everyone whom any check shows failing on each input."""
    failing: dict[str, dict[str, Row]] = defaultdict(dict)
    for member in members:
        for check in member.problem.checks:
            if check.finding and (given := _given(check, check.finding)):
                failing[repr((check.status, given))][member.row.id] = member.row
    return failing


def _by_counterexample(rows: list[Row], index: int) -> dict[str, dict[str, Row]]:
    failing: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in rows:
        for key in row.parts[index].result.fails_on:
            failing[key][row.id] = row
    return failing


def _tried(member: Member) -> str:
    """The key of its input, if the others were tried on it."""
    counterexample = member.problem.finding.counterexample
    return counterexample.key if counterexample and not member.problem.lead.mistake else ""


def _one_each(members: list[Member]) -> list[Member]:
    """One input may show a student two problems."""
    found: dict[str, Member] = {}
    for member in members:
        if (first := found.setdefault(member.row.id, member)) is not member:
            others = [*first.problem.others, *member.problem.checks]
            both = structs.replace(first.problem, others=others)
            found[member.row.id] = structs.replace(first, problem=both)
    return list(found.values())


def causes_in(report: Report) -> list[Problem]:
    """Whatever a program that never starts fails, it is for that one reason."""
    found = [problem for problem in problems(report) if problem.lead.status != "passed"]
    lost = [problem for problem in found if problem.lead.status in ("failed", "skipped")]
    if report.starts or not lost:
        return found
    first, *others = (check for problem in lost for check in problem.checks)
    return [Problem(first, lost[0].finding, others), *(p for p in found if p not in lost)]


def _signs(problem: Problem, report: Report) -> _Signs:
    lead, finding = problem.lead, problem.finding
    if lead.mistake:
        return _Signs(f"mistake {lead.mistake}", f"mistake {lead.mistake}")
    checks = sorted(check.id for check in problem.checks if check.counts) or [lead.id]
    error = re.match(r"\w*(Error|Exception)\b|", finding.error)
    if not report.starts:
        why = f"never starts {lead.status} {finding.summary.key} {error and error[0]}"
        return _Signs(why, why)
    exact = rough = repr((lead.status, checks, finding.summary.key, error and error[0]))
    if given := _given(lead, finding):
        return _Signs(repr((lead.status, checks, given)), rough, repr((lead.status, given)))
    if finding.summary.translations:  # An exercise's own message, or one carried over as text.
        text = next(iter(finding.summary.translations.values()))
        exact = repr((lead.status, checks, text.split("\n")[:2]))
    is_about_words = _is_about_words(lead, finding)
    return _Signs(f"{exact} {wording_of(finding)}" if is_about_words else exact, rough)


def _is_about_words(check: CheckResult, finding: Finding) -> bool:
    return check.id == "wording" or (check.status == "undecided" and not finding.calls)


def _given(check: CheckResult, finding: Finding) -> list[str]:
    """The input, where it is what the finding is about."""
    if _is_about_words(check, finding):
        return []
    calls = [call for call in finding.calls if not call.startswith(_PREAMBLE)]
    files = map(repr, finding.files.values())
    return [*calls, *finding.arguments, *finding.inputs, *finding.drawn, *files]


def own_lines(finding: Finding) -> list[str]:
    """What the program printed where it went wrong, or could not be understood."""
    lines = finding.dialogue[-1].obtained if finding.dialogue else []
    return [line.printed for line in [line for line in lines if line.marked] or lines][:3]


def wording_of(finding: Finding) -> str:
    return squash(" ".join(own_lines(finding)))
