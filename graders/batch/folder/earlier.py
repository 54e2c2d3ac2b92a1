"""What can be learnt from a folder's outputs when it has no batch.json, as with the first release.

results.json gives the ids and worded reports, and the filled-in gradebook is the roster as it was.
"""

import html
import re
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from graders.batch.folder.memory import Memory, Seen, Settings
from graders.batch.grade.jobs import Outcome
from graders.batch.identity.claims import Claim
from graders.batch.intake.handin import Handin
from graders.batch.intake.roster import Person, Roster
from graders.batch.intake.source import HIDDEN_FOLDER
from graders.batch.names import name_key, resemble, slug
from graders.course.checks import Check
from graders.course.model import Exercise, Spec
from graders.errors import InputError
from graders.results import CheckResult, Finding, Report, Status, as_phrase, say

_OUTPUTS = ("gradebook.csv", "gradebook.xlsx", "gradebook-comments.csv", "moodle-feedback.zip")
_TITLE = re.compile(r"<title>(.*?)</title>")
_STUDENT = re.compile(r'<template id="report-([^"]*)">(.*?)</template>', re.DOTALL)
_FILE = re.compile(r'<h2>[^<·]*· ([^<]*)</h2>\s*<ol class="source">(.*?)</ol>', re.DOTALL)
_CODE = re.compile(r"<li><code>([^<]*)</code>")


class _Check(Struct):
    id: str
    title: str
    status: Status
    score: float
    max_score: float
    message: str = ""
    mistake: str | None = None
    hidden: bool = False


class _Report(Struct):
    grader: str
    spec: str
    exercise: str
    language: str
    entry: str
    seed: int
    sandbox: str
    max_score: float
    checks: list[_Check]


class _Part(Struct):
    report: _Report | None = None
    flags: list[str] = field(default_factory=list)


class Student(Struct):
    id: str
    name: str
    flags: list[str]
    report: _Report | None
    exercises: dict[str, _Part] = field(default_factory=dict)
    person: Person | None = None
    problem: str | None = None

    @property
    def has_work(self) -> bool:
        return bool(self.reports()) or self.problem not in (None, "missing")

    def outcome(self, exercise_id: str) -> Outcome | None:
        if report := self.reports().get(exercise_id):
            return Outcome(report)
        is_unread = self.problem not in (None, "missing")
        return Outcome(None, self.problem, say("flag.carried-problem")) if is_unread else None

    def reports(self) -> dict[str, Report]:
        parts = self.exercises.values() or [_Part(self.report, self.flags)]
        return {
            part.report.exercise: _rebuilt(part.report, part.flags) for part in parts if part.report
        }


class _Results(Struct):
    format: Literal[1]
    students: list[Student]
    assignment: str | None = None


class _State(Struct):
    format: Literal[1]
    exercise: str = ""
    written: list[str] = field(default_factory=list)
    overrides: dict[str, tuple[str, str]] = field(default_factory=dict)


def students(out: Path) -> list[Student]:
    return _results(out).students


def memory(out: Path) -> Memory:
    results, state = _results(out), _state(out)
    reports = [student.report for student in results.students if student.report]
    exercise = state.exercise or next((report.exercise for report in reports), None)
    scheme: dict[str, float] = {}
    for report in reports[:1]:
        scheme = {"": report.max_score, report.exercise: report.max_score}
        scheme |= {f"{report.exercise} {check.id}": check.max_score for check in report.checks}
    pages = [f"feedback/{student.id}.html" for student in results.students]
    return Memory(
        settings=Settings(
            exercise=exercise,
            assignment=results.assignment,
            seed=next((report.seed for report in reports), None),
        ),
        people=_people(
            results.students,
            out,
            any(n in state.written or (out / n).exists() for n in _OUTPUTS[:2]),
        ),
        seen={
            name: Seen(decision=decision, work=work, scheme=scheme)
            for name, (decision, work) in state.overrides.items()
        },
        scheme=scheme,
        carried=[student.id for student in results.students if student.has_work],
        written=dict.fromkeys([*pages, *_OUTPUTS] if results.students else (), ""),
    )


def stand_in(out: Path) -> Exercise | None:
    """The exercise as its reports describe it: enough to settle marks, when no course is known."""
    reports = [student.report for student in students(out) if student.report]
    if not reports:
        return None
    report = reports[0]
    checks = tuple(Check(id=c.id, title=c.title, points=c.max_score) for c in report.checks)
    page = _class_page(out)
    title = html.unescape(found[1]) if (found := _TITLE.search(page)) else report.exercise
    return Exercise(
        id=report.exercise,
        spec=Spec(
            format=1, title=title, points=report.max_score, entry=report.entry, checks=checks
        ),
        transcripts={},
        messages={},
        mistakes=(),
        options={},
        is_kit=False,
        root=out,
        digest=report.spec,
        basis=report.spec,
    )


def language(out: Path) -> str | None:
    found = re.search(r'<html lang="(en|fr)"', _class_page(out))
    return found[1] if found else None


def programs(out: Path) -> dict[str, dict[str, str]]:
    """Each student's files, of which the first release kept no copy but in its class page."""
    return {
        html.unescape(student): {
            html.unescape(name): "\n".join(map(html.unescape, _CODE.findall(lines)))
            for name, lines in _FILE.findall(body)
        }
        for student, body in _STUDENT.findall(_class_page(out))
    }


def _class_page(out: Path) -> str:
    with suppress(OSError):
        return (out / "index.html").read_text(encoding="utf-8", errors="replace")
    return ""


def gradebook(out: Path) -> Roster | None:
    for name in ("gradebook.csv", "gradebook.xlsx"):
        with suppress(InputError):
            return Roster(out / name)
    return None


def link(handins: list[Handin], people: list[Person]) -> None:
    """Work that was shown under its own name is so again."""
    held = {handin.holder for handin in handins}
    unlisted = {p.id: p for p in people if not p.listed and p.id not in held}
    handins = [handin for handin in handins if not handin.holder]
    rivals = Counter(handin.natural_id for handin in handins)
    for handin in handins:
        person = unlisted.get(handin.natural_id)
        if person and (
            person.name == handin.name
            or (rivals[person.id] == 1 and resemble(person.name, handin.name))
        ):
            handin.holder = unlisted.pop(person.id).id


def still_carried(memory: Memory, claims: list[Claim]) -> list[Claim]:
    """Drops the old results that work now in hand replaces. Returns the rows that the rest need."""
    found = {claim.person.id: claim for claim in claims}
    replaced = {i for c in claims if c.handins or "possible-work" in c.flags for i in c.ids}
    left = [name for name in memory.carried if name not in replaced]
    # Most of the class is here again: so is their source, which has the last word on the others.
    memory.carried = left if len(left) * 2 >= len(memory.carried) else []
    people = {person.id: person for person in memory.people}
    has_roster = any(person.listed for person in memory.people)
    return [
        Claim(
            people[name],
            ids=[name, *people[name].also],
            flags={"unmatched": say("flag.unmatched", id=name)} if has_roster else {},
        )
        for name in memory.carried
        if name not in found and name in people
    ]


def _people(students: list[Student], out: Path, had_gradebook: bool) -> list[Person]:
    """The rows followed the roster, so namesakes stand in the same order in both."""
    roster = gradebook(out)
    lines = defaultdict(list)
    for person in roster.people if roster and students else ():
        lines[name_key(person.name)].append(person)
    has_roster = had_gradebook or any({"missing", "unmatched"} & set(s.flags) for s in students)
    is_canvas = bool(roster and roster.kind == "canvas")
    return [_person(s, lines[name_key(s.name)], has_roster, is_canvas) for s in students]


def _person(student: Student, namesakes: list[Person], has_roster: bool, is_canvas: bool) -> Person:
    """Its line of the gradebook is taken out of `namesakes`."""
    person = Person(name=student.name, listed=has_roster and "unmatched" not in student.flags)
    if is_canvas:  # It left out those who had no mark.
        namesakes = [line for line in namesakes if line.keys["canvas"] == student.id]
        person.keys = {"canvas": student.id} if person.listed else {}
    if person.listed and namesakes:
        person = namesakes.pop(0)
    person = student.person or person
    person.id = slug(student.id) if re.search(r"[^\w-]", student.id) else student.id
    return person


def _results(out: Path) -> _Results:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((out / "results.json").read_bytes(), type=_Results)
    return _Results(1, [])


def _state(out: Path) -> _State:
    path = out / HIDDEN_FOLDER / "state.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=_State) if path.exists() else _State(1)
    except msgspec.DecodeError:
        raise InputError("bad-state", path=str(path)) from None


def _rebuilt(report: _Report, flags: list[str]) -> Report:
    checks = [
        CheckResult(
            id=check.id,
            title={"en": check.title},
            status=check.status,
            max_score=check.max_score,
            finding=Finding(summary=as_phrase(check.message)) if check.message else None,
            mistake=check.mistake,
            hidden=check.hidden,
        )
        for check in report.checks
    ]
    return Report(
        grader=report.grader,
        spec=report.spec,
        exercise=report.exercise,
        title={"en": report.exercise},
        language=report.language,
        entry=report.entry,
        seed=report.seed,
        sandbox=report.sandbox,
        checks=checks,
        starts="never-starts" not in flags,
    )
