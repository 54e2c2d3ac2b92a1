"""The rules of a spec that its types cannot express."""

import ast
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from graders.course.calls import part_of
from graders.course.calls_file import validate_entries
from graders.course.checks import (
    KINDS,
    CallsCheck,
    Check,
    GamesCheck,
    ObjectsCheck,
    PytestCheck,
    PythonCheck,
    RunsCheck,
    SweepCheck,
    TranscriptsCheck,
)
from graders.course.document import Document, Key, suggestion
from graders.course.model import FROZEN, Domain, Edit, Mistake, Spec, Transcript, split_target
from graders.course.program import SUBJECTS
from graders.results import say, tidy
from graders.text import shorten

_CHECK_ID = re.compile(r"wording|(transcript|game|rule|test|structure|bonus)\.[\w.-]+")


def validate_transcripts(document: Document, transcripts: tuple[Transcript, ...]) -> None:
    refuse_repeats(document, (), [transcript.id for transcript in transcripts])
    for index, transcript in enumerate(transcripts):
        if transcript.text.count("«") != transcript.text.count("»"):
            document.report((index, "text"), say("spec.open-guillemet"))


def validate_spec(document: Document, spec: Spec, transcripts: Collection[str] | None) -> None:
    ids = [check.id for check in spec.checks]
    # A misspelt section may be where the checks are.
    scheme = ("points", "checks", "functions", "classes", "program")
    if not ids and all(document.is_sound((name,)) for name in scheme):
        document.report(("checks",), say("spec.no-check"))
    validate_checks(document, ("checks",), spec.checks, [])
    for index, check in enumerate(spec.checks):
        _validate_check(document, ("checks", index), check, spec, transcripts)
    total = tidy(sum(check.points for check in spec.checks if check.counts))
    if ids and total != spec.points and _has_all_points(document, spec):
        document.report(("points",), say("spec.total", total=total, points=spec.points))
    for name, value in spec.values.items():
        try:
            groups = re.compile(value.pattern).groups
        except re.error as error:
            document.report(
                ("values", name, "pattern"), say("spec.pattern", at=(error.pos or 0) + 1)
            )
            groups = 1
        if not groups:
            document.report(("values", name, "pattern"), say("spec.no-group"))
        require(document, ("values", name, "counted_in"), "check", value.counted_in, ids)
    _validate_domains(document, spec)
    validate_entries(document, spec)
    for name, graded in spec.entries.items():
        section = "functions" if name in spec.functions else "classes"
        require(document, (section, name, "counted_in"), "check", graded.counted_in, ids)
    for name, entry in spec.functions.items():
        _require_defined(document, ("functions", name, "accepts"), entry.accepts)
    for name, kind in spec.classes.items():
        _require_defined(document, ("classes", name, "theirs"), kind.theirs)
        require(document, ("classes", name, "steps"), "part", kind.steps, [*kind.methods])
    for name, option in spec.options.items():
        require(document, ("options", name, "default"), "choice", [option.default], option.choices)


def validate_checks(
    document: Document, key: Key, checks: Sequence[Check], taken: list[str]
) -> None:
    refuse_repeats(document, key, [check.id for check in checks])
    for index, check in enumerate(checks):
        if check.id in taken:
            document.report((*key, index, "id"), say("spec.id-taken", name=check.id))
        if not _CHECK_ID.fullmatch(check.id):
            document.report((*key, index, "id"), say("spec.bad-id"))


def validate_functions(document: Document, spec: Spec, sources: list[str]) -> None:
    """`sources` are those of the reference."""
    text = "\n".join(sources)
    definition = r"(?:^def |^class |^(?=\w+ *=)|\bstatic [^=(;]* (?=\w+ *\())(\w+)"
    defined = re.findall(definition, text, re.MULTILINE)
    spellings = {known.replace("_", "").lower() for known in defined}
    for index, check in enumerate(spec.checks):
        if (
            isinstance(check, SweepCheck)
            and check.function.replace("_", "").lower() not in spellings
        ):
            key = ("checks", index, "function")
            require(document, key, "reference-function", [check.function], defined)
    words = set(re.findall(r"\w+", text))
    for section, names in (("functions", spec.functions), ("classes", spec.classes)):
        kind = "reference-function" if section == "functions" else "class"
        named = {key: getattr(entry, "name", "") or key for key, entry in names.items()}
        for name in (key for key, own in named.items() if own.rpartition(".")[2] not in words):
            # Under a key of its own, so that a bad value within the entry does not hide it.
            require(document, (section, name, "name"), kind, [name], defined)


def validate_options(document: Document, spec: Spec, sources: list[str]) -> None:
    for name, option in spec.options.items():
        for choice, edits in option.edits.items():
            key = ("options", name, "edits", choice)
            require(document, key, "choice", [choice], option.choices)
            _validate_edits(document, key, edits, sources)


def validate_mistakes(
    document: Document, mistakes: Sequence[Mistake], ids: list[str] | None, sources: list[str]
) -> None:
    """`ids` are those of the checks, if they could be read."""
    refuse_repeats(document, (), [mistake.id for mistake in mistakes])
    for index, mistake in enumerate(mistakes):
        if ids is not None:
            require(document, (index, "checks"), "check", mistake.checks, ids)
        _validate_edits(document, (index, "edits"), mistake.edits, sources)
        for number, variant in enumerate(mistake.variants):
            _validate_edits(document, (index, "variants", number), variant, sources)


def _validate_edits(
    document: Document, key: Key, edits: Sequence[Edit], sources: list[str]
) -> None:
    """Each edit applies to what the earlier ones have left."""
    for index, edit in enumerate(edits if sources else ()):
        if not edit.old or not any(edit.old in source for source in sources):
            document.report((*key, index), say("spec.idle-edit", text=shorten(edit.old, 60)))
        else:
            sources = [source.replace(edit.old, edit.new) for source in sources]


def _has_all_points(document: Document, spec: Spec) -> bool:
    fields = ("points", "id", "disabled")
    keys: list[Key] = [("checks", i, name) for i in range(len(spec.checks)) for name in fields]
    return all(map(document.is_sound, [*keys, ("functions",), ("classes",), ("program",)]))


def require(
    document: Document, key: Key, kind: str, names: Iterable[str], known: Collection[str]
) -> bool:
    """Reports the names that are not known. `kind` is a key of the catalogues' [kind]."""
    unknown = [name for name in names if name not in known]
    for name in unknown:
        advice = suggestion(name, known)
        document.report(
            key, say("spec.unknown", kind=say(f"kind.{kind}"), name=name, advice=advice)
        )
    return not unknown


def refuse_repeats(document: Document, key: Key, ids: list[str]) -> None:
    for index, name in enumerate(ids):
        if ids.index(name) != index:
            document.report((*key, index, "id"), say("spec.id-twice", name=name))


def _validate_domains(document: Document, spec: Spec) -> None:
    earlier: list[str] = []
    for name, domain in spec.domains.items():
        assert isinstance(domain, Domain)
        key = ("domains", name)
        if domain.min > domain.max:
            document.report(key, say("spec.min-max"))
        if domain.type in ("list", "text") and (domain.min < 0 or not domain.alphabet):
            document.report(key, say("spec.length"))
        if domain.type in ("integer", "boolean") and (
            domain.items or domain.alphabet != Domain().alphabet
        ):
            document.report(key, say("spec.domain-type"))
        if domain.type == "list":
            if domain.items is None:
                document.report(key, say("spec.no-items"))
            else:
                require(document, (*key, "items"), "earlier-domain", [domain.items], earlier)
        earlier.append(name)


def _validate_check(
    document: Document, key: Key, check: Check, spec: Spec, transcripts: Collection[str] | None
) -> None:
    if (type(check) is Check) != (check.id == "wording"):
        document.report(key, say("spec.no-kind", kinds="`, `".join(KINDS)))
    if check.id == "wording" and check.points > max(spec.points / 20, 1):
        document.report((*key, "points"), say("spec.wording-points"))
    if check.entries:
        _require_defined(document, (*key, "law"), check.code)
    match check:
        case TranscriptsCheck() if transcripts is not None:
            require(document, (*key, "transcripts"), "transcript", check.transcripts, transcripts)
        case SweepCheck():
            _validate_sweep(document, key, check, spec)
        case CallsCheck() if document.is_sound(("functions", check.calls)):
            require(document, (*key, "calls"), "function", [check.calls], spec.functions)
        case ObjectsCheck():
            _validate_objects(document, key, check, spec)
        case RunsCheck():
            require(document, (*key, "runs"), "subject", [check.runs], SUBJECTS)
            if not spec.program and document.is_sound(("program",)):
                document.report((*key, "runs"), say("spec.no-program"))
        case PythonCheck():
            _require_defined(document, (*key, "python"), check.python)
        case PytestCheck() if not spec.tests and document.is_sound(("tests",)):
            document.report((*key, "test"), say("spec.no-tests"))
        case GamesCheck():
            if check.focus:
                others = [other.id for other in spec.checks if other is not check]
                require(document, (*key, "focus"), "value", [check.focus.value], spec.values)
                require(document, (*key, "focus"), "other-check", check.focus.if_failed, others)
            # A kit's games are frozen, and the code that made them is left out.
            if not document.path.with_name(FROZEN).exists():
                _require_defined(document, (*key, "games"), check.games)


def _validate_objects(document: Document, key: Key, check: ObjectsCheck, spec: Spec) -> None:
    for name in (name for name in check.entries if document.is_sound(("classes", name))):
        if require(document, (*key, "objects"), "class", [name], spec.classes):
            parts = ["all", "examples", "__init__", *map(part_of, spec.classes[name].members)]
            require(document, (*key, "part"), "part", [check.part], parts)


def _validate_sweep(document: Document, key: Key, check: SweepCheck, spec: Spec) -> None:
    named = [name for name in check.arguments if document.is_sound(("domains", name))]
    require(document, (*key, "arguments"), "domain", named, spec.domains)
    if not document.is_sound((*key, "arguments")):
        return
    if check.laws and (len(check.arguments) != 2 or len(set(check.arguments)) != 1):
        document.report((*key, "laws"), say("spec.symmetry"))
    for index, example in enumerate(check.examples):
        try:
            count = len([ast.literal_eval(value) for value in example])
        except (ValueError, SyntaxError):
            document.report((*key, "examples", index), say("spec.not-values"))
            continue
        if count != len(check.arguments):
            document.report((*key, "examples", index), say("spec.value-count"))


def _require_defined(document: Document, key: Key, target: str) -> None:
    if not target:
        return
    module, name = split_target(target)
    defined = _defined_names(document.path.with_name(f"{module}.py"))
    if name not in defined:
        advice = suggestion(name, defined)
        document.report(key, say("spec.no-function", name=name, file=f"{module}.py", advice=advice))


def _defined_names(module: Path) -> list[str]:
    """Read, not imported: listing a course should not wait for Hypothesis."""
    source = module.read_bytes().decode(errors="replace") if module.is_file() else ""
    defined = re.findall(r"^\ufeff?(?:def |class |(?=\w+ *=))(\w+)", source, re.MULTILINE)
    imported = re.findall(r"^from \.\w+ import (\([^)]*|.*)", source, re.MULTILINE)
    return defined + re.findall(r"\w+", " ".join(imported))
