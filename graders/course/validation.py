"""The rules of a spec that its types cannot express."""

import ast
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from graders.course.checks import (
    KINDS,
    CallsCheck,
    Check,
    GamesCheck,
    ObjectsCheck,
    PythonCheck,
    SweepCheck,
    TranscriptsCheck,
)
from graders.course.document import Document, Key, suggestion
from graders.course.model import FROZEN, Domain, Exercise, Spec, Transcript, split_target
from graders.results import tidy

_CHECK_ID = re.compile(r"wording|(transcript|game|rule|structure|bonus)\.[\w.-]+")


def validate_transcripts(document: Document, transcripts: tuple[Transcript, ...]) -> None:
    refuse_repeats(document, (), [transcript.id for transcript in transcripts])
    for index, transcript in enumerate(transcripts):
        if transcript.text.count("«") != transcript.text.count("»"):
            document.fail((index, "text"), "a « has no matching ». Write typed text as «55».")


def validate_spec(document: Document, spec: Spec, transcripts: Collection[str]) -> None:
    ids = [check.id for check in spec.checks]
    if not ids:
        document.fail(("checks",), "there is no check. Add one under `checks:`.")
    validate_checks(document, ("checks",), spec.checks, [])
    for index, check in enumerate(spec.checks):
        _validate_check(document, ("checks", index), check, spec, transcripts)
    total = tidy(sum(check.points for check in spec.checks if check.counts))
    if total != spec.points:
        document.fail(
            ("points",),
            f"the checks add up to {total}, not {tidy(spec.points)}. Change one or the other.",
        )
    for name, value in spec.values.items():
        try:
            groups = re.compile(value.pattern).groups
        except re.error as error:
            document.fail(("values", name, "pattern"), f"fix this regular expression: {error}.")
        if not groups:
            document.fail(("values", name, "pattern"), "put the value itself in (parentheses).")
        require(document, ("values", name, "counted_in"), "check", value.counted_in, ids)
    _validate_domains(document, spec)
    for name, option in spec.options.items():
        require(document, ("options", name, "default"), "choice", [option.default], option.choices)


def validate_checks(
    document: Document, key: Key, checks: Sequence[Check], taken: list[str]
) -> None:
    refuse_repeats(document, key, [check.id for check in checks])
    for index, check in enumerate(checks):
        if check.id in taken:
            document.fail(
                (*key, index, "id"), f"the exercise has a check `{check.id}`. Rename this."
            )
        if not _CHECK_ID.fullmatch(check.id):
            document.fail(
                (*key, index, "id"),
                "an id is `wording`, or starts with transcript., game., rule., structure. or bonus.",
            )


def validate_functions(document: Document, spec: Spec, sources: list[str]) -> None:
    """`sources` are the reference's Python files."""
    defined = re.findall(r"(?:^def |^(?=\w+ *=))(\w+)", "\n".join(sources), re.MULTILINE)
    for index, check in enumerate(spec.checks):
        if not isinstance(check, SweepCheck):
            continue
        name = check.function.replace("_", "").lower()
        if name not in {known.replace("_", "").lower() for known in defined}:
            require(
                document,
                ("checks", index, "function"),
                "function in the reference named",
                [check.function],
                defined,
            )


def validate_mistakes(document: Document, exercise: Exercise, sources: list[str]) -> None:
    """`sources` are the reference's Python files."""
    refuse_repeats(document, (), [mistake.id for mistake in exercise.mistakes])
    ids = [check.id for check in exercise.spec.checks]
    for index, mistake in enumerate(exercise.mistakes):
        require(document, (index, "checks"), "check", mistake.checks, ids)
        for edit in (edit for form in mistake.forms for edit in form):
            if not edit.old or not any(edit.old in source for source in sources):
                document.fail(
                    (index, "edits"),
                    f"the reference does not hold `{edit.old}`. Copy the text from it exactly.",
                )


def require(
    document: Document, key: Key, kind: str, names: Iterable[str], known: Collection[str]
) -> None:
    for name in names:
        if name not in known:
            document.fail(key, f"there is no {kind} `{name}`. {suggestion(name, list(known))}")


def refuse_repeats(document: Document, key: Key, ids: list[str]) -> None:
    for index, name in enumerate(ids):
        if ids.index(name) != index:
            document.fail((*key, index, "id"), f"the id `{name}` is used twice. Rename one.")


def _validate_domains(document: Document, spec: Spec) -> None:
    earlier: list[str] = []
    for name, domain in spec.domains.items():
        key = ("domains", name)
        if domain.min > domain.max:
            document.fail(key, "`min` is above `max`. Swap them.")
        if domain.type in ("list", "text") and (domain.min < 0 or not domain.alphabet):
            document.fail(key, "give a `min` length of 0 or more, and a non-empty `alphabet`.")
        if domain.type in ("integer", "boolean") and (
            domain.items or domain.alphabet != Domain().alphabet
        ):
            document.fail(key, "`alphabet` needs `type: text`, and `items` needs `type: list`.")
        if domain.type == "list":
            if domain.items is None:
                document.fail(key, "a list needs `items:`, the name of a domain defined above it.")
            require(document, (*key, "items"), "earlier domain", [domain.items], earlier)
        earlier.append(name)


def _validate_check(
    document: Document, key: Key, check: Check, spec: Spec, transcripts: Collection[str]
) -> None:
    if (type(check) is Check) != (check.id == "wording"):
        document.fail(
            key, f"give exactly one of `{'`, `'.join(KINDS)}` (or none, for the check `wording`)."
        )
    if check.id == "wording" and check.points > max(spec.points / 20, 1):
        document.fail((*key, "points"), "wording is worth at most 1 point in 20. Lower it.")
    match check:
        case TranscriptsCheck():
            require(document, (*key, "transcripts"), "transcript", check.transcripts, transcripts)
        case SweepCheck():
            _validate_sweep(document, key, check, spec)
        case CallsCheck():
            require(document, (*key, "calls"), "function", [check.calls], spec.functions)
        case ObjectsCheck():
            require(document, (*key, "objects"), "class", [check.objects], spec.classes)
            parts = ["all", "examples", *spec.classes[check.objects].members]
            require(document, (*key, "part"), "part", [check.part], parts)
        case PythonCheck():
            _require_defined(document, (*key, "python"), check.python)
        case GamesCheck():
            if check.focus:
                others = [other.id for other in spec.checks if other is not check]
                require(document, (*key, "focus"), "value", [check.focus.value], spec.values)
                require(document, (*key, "focus"), "other check", check.focus.if_failed, others)
            # A kit's games are frozen, and the code that made them is left out.
            if not document.path.with_name(FROZEN).exists():
                _require_defined(document, (*key, "games"), check.games)


def _validate_sweep(document: Document, key: Key, check: SweepCheck, spec: Spec) -> None:
    require(document, (*key, "arguments"), "domain", check.arguments, spec.domains)
    if check.laws and (len(check.arguments) != 2 or len(set(check.arguments)) != 1):
        document.fail((*key, "laws"), "symmetry needs two arguments of the same domain.")
    for index, example in enumerate(check.examples):
        try:
            count = len([ast.literal_eval(value) for value in example])
        except (ValueError, SyntaxError):
            document.fail((*key, "examples", index), "write Python values: 3, \"'abc'\", '[1, 2]'.")
        if count != len(check.arguments):
            document.fail((*key, "examples", index), "give one value for each of `arguments`.")


def _require_defined(document: Document, key: Key, target: str) -> None:
    module, name = split_target(target)
    defined = _defined_names(document.path.with_name(f"{module}.py"))
    require(document, key, f"function in {module}.py named", [name], defined)


def _defined_names(module: Path) -> list[str]:
    """Read, not imported: listing a course should not wait for Hypothesis."""
    source = module.read_bytes().decode(errors="replace") if module.is_file() else ""
    defined = re.findall(r"^\ufeff?(?:def |class |(?=\w+ *=))(\w+)", source, re.MULTILINE)
    imported = re.findall(r"^from \.\w+ import (\([^)]*|.*)", source, re.MULTILINE)
    return defined + re.findall(r"\w+", " ".join(imported))
