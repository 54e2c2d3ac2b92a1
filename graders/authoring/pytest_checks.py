"""From a teacher's tests to the `checks` of a spec."""

import json
import re
from collections import Counter
from pathlib import Path

from msgspec import Struct, structs

from graders import submission
from graders.authoring.material import Material
from graders.authoring.trivial_programs import idlers
from graders.checks.calls.suites import suite_of
from graders.checks.pytests import leniency, rehearsal
from graders.checks.pytests.plans import Recorded
from graders.checks.pytests.runner import Outcome
from graders.checks.pytests.standins import is_stand_in
from graders.course import Course
from graders.course.calls import divide
from graders.course.checks import SHARED, PytestCheck
from graders.course.defaults import named_after_its_test
from graders.course.examples import Example
from graders.course.model import Spec
from graders.errors import InputError
from graders.grading import Grader
from graders.messages import word
from graders.results import Phrase, joined, say
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.text import shorten

_MOST_CASES, _MOST_TOLD, _MAX_TITLE, _MAX_CASE = 30, 12, 100, 60
_GENERATED_SHARE = 0.25


class Survey(Struct, frozen=True):
    """The tests that can be checks."""

    checks: list[PytestCheck]
    """Their `points` are weights."""
    tests: list[Recorded]
    calls: str
    """All that they ask of the program, as Python."""
    warnings: list[Phrase]

    @property
    def examples(self) -> list[Example]:
        return leniency.examples(self.tests)


def survey(material: Material) -> Survey:
    material.progress(say("progress.tests"))
    with Program(material.solution, material.exercise, TRUSTED) as solution:
        outcomes = rehearsal.outcomes(solution, 0)
    problems = {one.name: why for one in outcomes if (why := _problem(one))}
    told = [say("new-tests.left-out", name=name, why=why) for name, why in problems.items()]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD:] = [say("new-tests.more", count=len(told) - _MOST_TOLD)]
    if not (kept := [one for one in outcomes if one.name not in problems]):
        file = material.exercise.spec.tests.file if material.exercise.spec.tests else ""
        raise InputError("no-usable-test", file=file, why=joined(told, "\n"))
    broken = {one.key[0] for one in outcomes if one.name in problems}
    lines = (line for one in kept for journal in one.journals for line in journal.lines)
    calls = "\n".join(dict.fromkeys(line.source for line in lines))
    return Survey(_checks(kept, broken), [*map(rehearsal.as_recorded, kept)], calls, told)


def _problem(outcome: Outcome) -> Phrase | None:
    if "xfail" in outcome.marks or (outcome.verdict and outcome.verdict.status == "skipped"):
        return say("new-tests.skipped")
    if outcome.verdict:
        return say("new-tests.fails", why=rehearsal.why_it_fails(outcome))
    # A test of a constant only reads what the test module got when it was imported.
    imported = outcome.journals[-1].lines[: outcome.first_line]
    has_data = any(not is_stand_in(line.value) for line in imported)
    return None if outcome.taken.requests or has_data else say("new-tests.unused")


def _checks(outcomes: list[Outcome], broken: set[str]) -> list[PytestCheck]:
    """A test with very many cases is one check, unless some of them are `broken`."""
    counts, found = Counter(one.key[0] for one in outcomes), dict[str, PytestCheck]()
    for outcome in outcomes:
        function = outcome.key[0]
        name = (
            function if counts[function] > _MOST_CASES and function not in broken else outcome.name
        )
        weight = (*outcome.marks.get("weight", ()), 1)[0]
        found[name] = PytestCheck(
            test=name,
            title=_title(outcome, name),
            points=weight if isinstance(weight, int | float) and weight > 0 else 1,
            hidden="hidden" in outcome.marks,
        )
    seen = Counter[str]()
    for name, check in found.items():
        seen[own := named_after_its_test(check).id] += 1
        if seen[own] > 1:
            found[name] = structs.replace(check, id=f"{own}-{seen[own]}")
    return [*found.values()]


def _title(outcome: Outcome, name: str) -> str:
    """Its docstring's first line. Without one, the spec makes a title of the test's name."""
    line = outcome.documentation.strip().partition("\n")[0].rstrip(". ")
    case = name.removesuffix("]").partition("[")[2]
    if not (line or (case and outcome.case)):
        return ""
    line = line or str(named_after_its_test(PytestCheck(test=outcome.key[0])).title)
    case = case and shorten(outcome.case or case, _MAX_CASE)
    return shorten(line, _MAX_TITLE) + (f" ({case})" if case else "")


def write(draft: Path, name: str, found: Survey, sandbox: str) -> list[Phrase]:
    """Ends the draft's spec with its checks. The draft has its starter."""
    exercise = Course(draft).exercise(name, draft=True)
    file = exercise.spec_folder / "exercise.yaml"
    head = file.read_text(encoding="utf-8")
    file.write_text(head + _yaml(exercise.spec, found.checks), encoding="utf-8")
    idle = _idle(draft, name, found, sandbox)
    checks = [structs.replace(check, idle=check.test in idle) for check in found.checks]
    file.write_text(head + _yaml(exercise.spec, checks), encoding="utf-8")
    hidden = sum(check.hidden for check in Course(draft).exercise(name).spec.checks)
    told = [say("new-tests.made", count=len(checks), hidden=hidden)]
    if exercise.spec.entries:
        told.append(say("new-tests.generated", points=exercise.spec.points * _GENERATED_SHARE))
    return told + ([say("new-tests.idle", count=len(idle))] if idle else [])


def _idle(draft: Path, name: str, found: Survey, sandbox: str) -> set[str]:
    """The tests that the starter passes, and those that a constant passes while it fails others."""
    exercise = Course(draft).exercise(name)
    checks = {c.id: c for c in exercise.spec.checks if isinstance(c, PytestCheck)}
    with Grader(exercise, sandbox=sandbox) as grader:
        for key in exercise.spec.functions:
            suite_of(grader.oracle, key)
        programs = dict(idlers(exercise, grader.oracle)) | {"": submission.starter(exercise, None)}
        passed = {
            key: {r.id for r in grader.grade(program, ["test.*"], False).checks if r.score}
            for key, program in programs.items()
            if key != "echo"
        }
    uses = {
        own: {used for test in found.tests if check.covers(test.name) for used in test.uses}
        for own, check in checks.items()
    }
    harder = {used for own in checks.keys() - set().union(*passed.values()) for used in uses[own]}
    ids = passed[""] | passed["nothing"] | {own for own in passed["constant"] if uses[own] & harder}
    return {checks[own].test for own in ids}


def _yaml(spec: Spec, checks: list[PytestCheck]) -> str:
    """Points are only written where the tests do not simply share what is left."""
    generated = spec.points * _GENERATED_SHARE * bool(spec.entries)
    weights = {check.test: round(100 * check.points) for check in checks}
    left = (spec.points - generated) / (2 if spec.program else 1)
    is_even = len({*weights.values()}) == 1 and not spec.program
    shares = dict.fromkeys(weights, SHARED) if is_even else divide(left, weights, is_fine=True)
    rows: list[dict[str, object]] = [
        {"test": c.test, "id": c.id, "title": c.title, "points": max(shares[c.test], 0)}
        | {"hidden": c.hidden, "idle": c.idle}
        for c in checks
    ]
    for key, points in divide(generated, dict.fromkeys(spec.entries, 1)).items():
        title = {lang: word(say("part.ordinary", name=key), lang) for lang in ("en", "fr")}
        kind = "calls" if key in spec.functions else "objects"
        rows.append({kind: key, "points": points, "title": title})
    return "\nchecks:\n" + "".join(f"  - {_flow(row)}\n" for row in rows)


def _flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k}: {_flow(v)}" for k, v in value.items() if v) + "}"
    if isinstance(value, float):
        return f"{value:g}"
    is_plain = isinstance(value, str) and re.fullmatch(r"[A-Za-z_][\w.]*", value)
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)
