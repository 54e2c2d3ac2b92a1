"""`grade new --from` for a main program: its examples become the spec's `program`."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import structs, to_builtins

from graders.authoring.console import stated
from graders.authoring.console.strengthening import Selection, select_runs
from graders.authoring.console.telling import told
from graders.authoring.material import Learnt, Material
from graders.checks.dialogue import examples
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.questions import learn_questions, learn_relations
from graders.checks.dialogue.repertoire import subject_of
from graders.checks.dialogue.stage import Stage, Take
from graders.course import program, transcript
from graders.course.program import SUBJECTS, FoundRun, ProgramSpec
from graders.course.transcript import Example
from graders.errors import InputError
from graders.results import say
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.text import fold, squash

_MAX_DATA_BYTES = 1_000_000
_MAX_FILES_IN_A_FOLDER = 50
_FIXED_COUNT = re.compile(
    r"(?:exact\w+ \w+|too many|trop d'|nombre d'|number of) ?(?:command.line )?argument"
)
_FEWEST_BOUNDARIES = 2


def learn(material: Material) -> Learnt | None:
    """None if no example is a run."""
    shown = [
        (passage.origin, example)
        for passage in material.passages
        for example in examples.examples_in(passage.text, passage.origin, passage.first_line)
    ]
    if not shown:
        return None
    with Program(material.solution, material.exercise, TRUSTED) as solution:
        stage = Stage(solution, ProgramSpec(wording=material.wording), traces=True)
        material.progress(say("program.playing", count=len(shown)))
        data = _data(material, [example for _, example in shown], stage)
        takes = [_checked(example, data, stage, origin) for origin, example in shown]
        takes = [
            t for at, t in enumerate(takes) if all(t.case.run != o.case.run for o in takes[:at])
        ]
        stage.set_examples(takes)
        stage.set_examples([*takes, *_with_too_many(stage, material.statement)])
        takes = stage.examples
        stage.adopt(learn_questions(stage))
        stage.set_examples([stage.named(take) for take in takes])
        stage.adopt(learn_relations(stage))
        stage.adopt(stated.about_files(stage.spec, [t.case for t in takes], material.statement))
        material.progress(say("program.searching"))
        selection = select_runs(stage, material.statement)
    cases = [take.case for take in stage.examples]
    spec = structs.replace(
        stage.spec,
        subjects=_subjects(cases + selection.cases, data),
        any_errors=material.wording == "loose" and _leaves_errors_open(material.statement, cases),
    )
    folder, entry = f"specs/{material.exercise.id}", material.solution.entry
    files = {
        program.EXAMPLES_FILE: "\n".join(_written(case, entry) for case in cases).encode(),
        program.FOUND_FILE: _found_runs(selection, data).encode(),
    } | {f"{program.DATA_FOLDER}/{name}": content for name, content in data.items()}
    return Learnt(
        yaml=_yaml(spec),
        files={f"{folder}/{name}": content for name, content in files.items()},
        told=list(told(spec, selection, len(cases), folder)),
        statement=f"```\n{_shown(cases[0], entry)}```\n",
    )


def _data(material: Material, shown: Sequence[Example], stage: Stage) -> dict[str, bytes]:
    """The files that the examples or the solution name, from beside either."""
    typed = {text for example in shown for text in (*example.arguments, *example.inputs)}
    names = typed | {text.strip() for text in stage.literals.strings}
    endings = {name for name in names if name.startswith(".") and name[1:].isalnum()}
    names |= {name + ending for name in typed for ending in endings}
    data: dict[str, bytes] = {}
    for name in sorted(name.removeprefix("./").rstrip("/") for name in names):
        if len(name) > 100 or {"", ".", ".."} & set(name.split("/")) or set(name) & set("\\:\0"):
            continue
        if name in material.solution.own_sources() and name not in typed:
            continue
        for folder in material.data_folders:
            inside = sorted((folder / name).glob("*"))[:_MAX_FILES_IN_A_FOLDER]
            for path in filter(Path.is_file, [folder / name, *inside]):
                if path.stat().st_size > _MAX_DATA_BYTES:
                    raise InputError("data-too-big", path=str(path), limit=_MAX_DATA_BYTES // 1000)
                data.setdefault(path.relative_to(folder).as_posix(), path.read_bytes())
    return {
        name: content for name, content in data.items() if not _is_output(name, shown, data, stage)
    }


def _is_output(name: str, shown: Sequence[Example], data: dict[str, bytes], stage: Stage) -> bool:
    """A file left by the teacher's own try: the solution writes it, and does the same without it."""
    without = {other: content for other, content in data.items() if other != name}
    for example in shown:
        if name in examples.files_for(example, data, stage):
            runs = [examples.run_of(example, files, stage) for files in (data, without)]
            one, other = (stage.play(run).case for run in runs)
            fresh = other.written.get(name)
            if one.outputs != other.outputs or not fresh or one.written.get(name, fresh) != fresh:
                return False
    return True


def _checked(example: Example, data: Mapping[str, bytes], stage: Stage, origin: Path) -> Take:
    take = examples.replay(example, data, stage, origin)
    where: dict[str, str | int] = {"file": str(origin), "line": example.line}
    if not take.case.sizes:
        if wrong := examples.contradiction(example, take):
            raise InputError("example-differs", expected=wrong[0], got=wrong[1][:300], **where)
        if unread := example.inputs[len(take.case.run.lines) :]:
            raise InputError("example-unread", typed=transcript.show_line(unread[0]), **where)
    return take


def _with_too_many(stage: Stage, statement: str) -> list[Take]:
    """Where the statement fixes the number of arguments, and the examples only give too few."""
    cases = [take.case for take in stage.examples]
    longest = max(cases, key=lambda case: (len(case.run.arguments), not case.refused))
    arguments = longest.run.arguments
    if longest.refused or not arguments or not _FIXED_COUNT.search(fold(statement)):
        return []
    take = stage.play(structs.replace(longest.run, arguments=(*arguments, arguments[-1])))
    counts = {len(case.run.arguments) for case in cases if not case.refused}
    is_shown = any(
        case.outputs == take.case.outputs and len(case.run.arguments) not in counts
        for case in cases
    )
    return [Take(structs.replace(take.case, is_example=True), take.dialogue)] * is_shown


def _leaves_errors_open(statement: str, cases: Sequence[Case]) -> bool:
    """Students cannot copy a message that the statement never shows."""
    said = {
        squash(line)
        for case in cases
        for step in case.refused
        for line in case.outputs[step].split("\n")[: -1 if step < len(case.questions) else None]
    } - {""}
    # A message is shown at the start of a line, or between quotes.
    shown = [squash(text) for text in re.split(r"[\n`\"«“*]", statement)]
    return bool(statement and said) and not any(
        text.startswith(line[:20]) for line in said for text in shown
    )


def _subjects(cases: Sequence[Case], data: Mapping[str, bytes]) -> tuple[program.Subject, ...]:
    found = [subject_of(case, data) for case in cases]
    fewest = {"boundaries": _FEWEST_BOUNDARIES}
    return tuple(s for s in SUBJECTS if found.count(s) >= fewest.get(s, 1))


def _written(case: Case, entry: str) -> str:
    """Inputs alone, so that the file stays true when the solution is reworded."""
    lines = case.run.lines
    return transcript.command(entry, case.run.arguments) + transcript.join(
        [""] * (len(lines) + 1), lines
    )


def _shown(case: Case, entry: str) -> str:
    text = transcript.join(case.outputs, case.run.lines).rstrip("\n")
    return f"{transcript.command(entry, case.run.arguments)}{text}\n"


def _flow(value: object) -> str:
    """JSON is YAML, and keeps `no` and `007` text."""
    return json.dumps(value, ensure_ascii=False)


def _mapping(record: object) -> str:
    pairs = (f"{key}: {_flow(value)}" for key, value in to_builtins(record).items() if value)
    return f"{{{', '.join(pairs)}}}"


def _found_runs(selection: Selection, data: Mapping[str, bytes]) -> str:
    def entries() -> Iterator[FoundRun]:
        for case in sorted(selection.cases, key=lambda case: case.size):
            run = case.run
            own = {name: d.decode() for name, d in run.files.items() if data.get(name) != d}
            yield FoundRun(
                arguments=run.arguments,
                typed=tuple(map(transcript.show_line, run.lines)),
                data=tuple(name for name in run.files if name not in own),
                files=own,
                draws=run.draws or (),
                boundary=case.subject == "boundaries",
            )

    heading = "# Runs found from the examples. One that `asks` no longer allows is passed over.\n"
    return heading + "".join(f"- {_mapping(entry)}\n" for entry in entries())


def _yaml(spec: ProgramSpec) -> str:
    lines = ["program:", f"  wording: {spec.wording}", f"  subjects: [{', '.join(spec.subjects)}]"]
    flags = ("any_errors", "whole_lines", "no_ties")
    lines += [f"  {flag}: true" for flag in flags if getattr(spec, flag)]
    if spec.asks:
        lines += ["  asks:", *(f"    {_flow(n)}: {_mapping(ask)}" for n, ask in spec.asks.items())]
    relations = {"rising": spec.rising, "counts": spec.counts}
    lines += [f"  {key}: {_flow(pairs)}" for key, pairs in relations.items() if pairs]
    return "\n".join(lines) + "\n"
