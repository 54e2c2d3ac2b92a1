"""A marking scheme in which the code that students are given earns nothing."""

import json
import re
from collections.abc import Iterator, Sequence

from graders import submission
from graders.course.calls import CONSTRUCTOR, divide
from graders.course.checks import Check
from graders.course.defaults import subject
from graders.course.model import Exercise
from graders.grading import Grader
from graders.languages.routines import routines_of
from graders.submission.files import Files


def passed_by(exercise: Exercise, programs: Sequence[Files], sandbox: str) -> set[str]:
    """The checks that any of these passes. One that leaves nothing to do is a correction."""
    found: set[str] = set()
    with Grader(exercise, sandbox=sandbox) as grader:
        for files in programs:
            program = submission.assemble(files, exercise.spec.entry, exercise)
            checks = grader.grade(program, shrinks=False).checks
            passed = {check.id for check in checks if check.status == "passed"}
            found |= passed if len(passed) < len(checks) else set()
    return found


def without(exercise: Exercise, passed: set[str]) -> str:
    """The spec's `checks`, for the functions and classes of which a part is given.

    A check on the whole replaces those parts, so that to break one of them still costs points.
    """
    spec, lines = exercise.spec, list[str]()
    names = [*spec.functions, *spec.classes]
    checks = {name: [c for c in spec.checks if _name(c) == name] for name in names}
    free = passed | set(_given_members(exercise))
    kept = {name: [c for c in checks[name] if c.id not in free] for name in names}
    weights = {name: int(bool(kept[name])) for name in names} | {"": int(bool(spec.program))}
    shares = divide(spec.points, weights)
    for name in (name for name in names if kept[name] != checks[name]):
        key = "calls" if name in spec.functions else "objects"
        lines += [
            f"  - {{{key}: {json.dumps(name)}, part: {part}, points: {share:g}}}\n"
            for part, share in _shared(shares.get(name, 0), kept[name]).items()
        ]
    return "".join(["\nchecks:\n", *lines]) if lines and any(weights.values()) else ""


def drop_subjects(exercise: Exercise, passed: set[str]) -> None:
    """Of the main program. Their runs join the ordinary ones, so to break them still costs points.

    Where the ordinary runs pass, all the others join them.
    """
    if program := exercise.spec.program:
        is_merged = "game.ordinary" in passed
        left = (s for s in program.subjects if not (is_merged or f"game.{s}" in passed))
        kept = dict.fromkeys(["ordinary", *left])
        path, line = exercise.spec_folder / "exercise.yaml", f"  subjects: [{', '.join(kept)}]"
        path.write_bytes(re.sub(rb"(?m)^  subjects: .*\]", line.encode(), path.read_bytes()))


def _shared(points: float, kept: list[Check]) -> dict[str, float]:
    """Among the parts that are kept, and the check on the whole."""
    parts = {str(getattr(check, "part", "")): round(100 * check.points) for check in kept}
    return divide(points, parts | {"all": min(parts.values())}) if parts else {"all": 0}


def _name(check: Check) -> str:
    return subject(check) if hasattr(check, "part") else ""


def _given_members(exercise: Exercise) -> Iterator[str]:
    """An attribute goes with the constructor that sets it."""
    spec, routines = exercise.spec, routines_of(submission.reference(exercise))
    for check in spec.checks:
        name, part = _name(check), getattr(check, "part", "")
        if name in spec.classes and part != "examples":
            routine = routines.get(f"{name}.{part}") or routines.get(f"{name}.{CONSTRUCTOR}")
            if routine and {routine.name, routine.name.partition(".")[0]} & set(spec.given):
                yield check.id
