"""Fills in what a spec leaves out: its checks, and their ids, titles and points."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import structs

from graders.course.calls import CONSTRUCTOR, Class, Function, divide
from graders.course.checks import (
    KINDS,
    SHARED,
    Check,
    GamesCheck,
    ObjectsCheck,
    PytestCheck,
    RunsCheck,
    TranscriptsCheck,
)
from graders.course.model import Spec, translations
from graders.course.records import Text
from graders.messages import LANGUAGES, translated, word
from graders.results import say
from graders.text import shorten

_FAMILIES = {TranscriptsCheck: "transcript", GamesCheck: "game", RunsCheck: "game"}


def completed(spec: Spec, exercise_id: str) -> Spec:
    """The checks that it lists come first, in their order, and then those of its sections."""
    graded: dict[str, Function | Class] = {**spec.functions, **spec.classes}
    covered = {key for check in spec.checks for key in check.entries}
    claims: list[tuple[float, Callable[[float], list[Check]]]] = [
        (check.points if check.counts else max(check.points, 0), partial(_worth, check))
        for check in spec.checks
    ]
    claims += [(g.points, partial(g.checks, n)) for n, g in graded.items() if n not in covered]
    if spec.program and not any(isinstance(check, RunsCheck) for check in spec.checks):
        claims.append((SHARED, spec.program.checks))
    uncounted = sum(max(check.points, 0) for check in spec.checks if not check.counts)
    left = max(spec.points - sum(max(points, 0) for points, _ in claims) + uncounted, 0)
    weights = {str(i): int(points == SHARED) for i, (points, _) in enumerate(claims)}
    shares = divide(left, weights, is_fine=spec.tests is not None)
    checks = [
        _named(_hidden_with_its_entry(check, graded), graded)
        for index, (points, make) in enumerate(claims)
        for check in make(shares.get(str(index), points))
    ]
    return structs.replace(
        spec,
        title=spec.title or exercise_id,
        entry=spec.entry or f"{exercise_id.replace('-', '_')}.py",
        checks=tuple(_with_hidden_cases(checks)),
    )


def subject(check: Check) -> str:
    """What the key of its kind names."""
    named = next((getattr(check, key) for key, kind in KINDS.items() if type(check) is kind), "")
    return "-".join(named) if isinstance(named, tuple) else named if isinstance(named, str) else ""


def _worth(check: Check, points: float) -> list[Check]:
    return [structs.replace(check, points=points)]


def _hidden_with_its_entry(check: Check, graded: dict[str, Function | Class]) -> Check:
    is_hidden = any(graded[key].hidden for key in check.entries if key in graded)
    return structs.replace(check, hidden=True) if is_hidden else check


def _with_hidden_cases(checks: list[Check]) -> list[Check]:
    """The cases of a test are written together, so one cannot be handed out without the others."""
    hidden = {c.function for c in checks if isinstance(c, PytestCheck) and c.hidden}
    return [
        structs.replace(c, hidden=True)
        if isinstance(c, PytestCheck) and c.function in hidden
        else c
        for c in checks
    ]


def named_after_its_test(check: PytestCheck) -> Check:
    """`TestStack::test_pop_empty[3]` is `test.TestStack.pop_empty-3`, titled "Pop empty (3)"."""
    path, _, case = check.test.removesuffix("]").partition("[")
    owner, _, function = path.rpartition("::")
    name = re.sub(r"(?i)^test_*", "", owner if function == "runTest" else function) or function
    slug = re.sub(r"[^\w.-]+", "_", f"{owner.replace('::', '.')}.{name}-{case}").strip(".-")
    words = re.sub(r"(?<=[a-z])[A-Z]", lambda found: f" {found[0].lower()}", name).replace("_", " ")
    title = words[:1].upper() + words[1:] + (f" ({shorten(case, 60)})" if case else "")
    return structs.replace(check, id=check.id or f"test.{slug[:100]}", title=check.title or title)


def _named(check: Check, graded: dict[str, Function | Class]) -> Check:
    if check.id and check.title:
        return check
    if isinstance(check, PytestCheck):
        return named_after_its_test(check)
    name, part = subject(check), getattr(check, "part", "all")
    family = _FAMILIES.get(type(check), "rule")
    check_id = f"{family}.{name or 'manual'}" + (f".{part}" if part != "all" else "")
    check_id = check.id or ("wording" if type(check) is Check else check_id)
    title = (graded[name].title if name in graded else "") or name or check_id
    if check_id == "wording":
        title = _both("part.wording", title)
    elif part == CONSTRUCTOR:
        title = _both("part.constructor", title)
    elif isinstance(check, ObjectsCheck) and part not in ("all", "examples"):
        title = f"{name}.{part}"
    elif part != "all":
        title = _both(f"part.{part}", title)
    return structs.replace(check, id=check_id, title=check.title or title)


def _both(key: str, name: Text) -> Text:
    names = translations(name)
    return {lang: word(say(key, name=translated(names, lang)), lang) for lang in LANGUAGES}  # type: ignore[misc]
