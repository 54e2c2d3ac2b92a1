"""`grade new --from` for a main program: its examples become the spec's `program`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import structs

from graders.authoring import pasted_runs
from graders.authoring.handout import markup
from graders.authoring.material import Learnt, Material, Passage
from graders.checks.dialogue.cases import Case
from graders.checks.runs import datafiles, examples
from graders.checks.runs.reference import Observed, Reference
from graders.checks.runs.refusals import said_at
from graders.course import program, transcript
from graders.course.examples import HIDDEN
from graders.course.program import SUBJECTS, ProgramSpec
from graders.course.transcript import Example
from graders.errors import InputError
from graders.results import say
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.text import squash

_MAX_DATA_BYTES = 1_000_000
_MAX_FILES_IN_A_FOLDER = 50
_FEW_OUTCOMES = 4
Shown = list[tuple[Path, Example]]


def learn(material: Material) -> Learnt | None:
    """None if no example is a run."""
    shown = [(passage.origin, one) for passage in material.passages for one in _runs_in(passage)]
    shown = _with_inputs(material, [*shown, *pasted_runs.candidates(material)])
    # Of two that are the same, the first is kept.
    shown.sort(key=lambda pair: pair[1].is_hidden)
    return _learnt(material, shown) if shown else None


def _with_inputs(material: Material, shown: Shown) -> Shown:
    """Without the blocks that turn out to be no run."""
    if all(example.inputs for _, example in shown):
        return shown
    found = []
    with Program(material.solution, material.exercise, TRUSTED) as solution:
        reference = Reference(solution, ProgramSpec(ask=True))
        data = _data(material, [example for _, example in shown if example.program], reference)
        for origin, example in shown:
            start = examples.run_of(example, data, reference)
            typed = None if example.inputs else pasted_runs.as_typed(example, solution, start)
            found += [(origin, typed or example)] if typed or example.program else []
    return found


def _runs_in(passage: Passage) -> Iterator[Example]:
    secret = markup.secret_lines(passage.text)
    for example in examples.examples_in(passage.text, passage.origin, passage.first_line):
        is_secret = passage.is_secret or example.line - passage.first_line + 1 in secret
        yield structs.replace(example, is_hidden=example.is_hidden or is_secret)


def learn_without_examples(material: Material) -> Learnt | None:
    """A program that reads nothing has but one run. None unless that prints or writes something."""
    try:
        return _learnt(material, [(Path(material.solution.entry), Example("", [], [""], []))], True)
    except InputError:
        return None


def _learnt(material: Material, shown: Shown, is_implied: bool = False) -> Learnt | None:
    with Program(material.solution, material.exercise, TRUSTED) as solution:
        reference = Reference(solution, ProgramSpec(ask=True))
        material.progress(say("program.playing", count=len(shown)))
        data = _data(material, [example for _, example in shown], reference)
        played: list[tuple[Example, Observed]] = []
        for origin, example in shown:
            observed = examples.replay(example, data, reference, origin)
            if all(observed.case.run != other.case.run for _, other in played):
                played.append((example, observed))
        reference.learn([observed for _, observed in played])
    given, cases, entry = [one for one, _ in played], reference.examples, material.solution.entry
    if is_implied and not _stands_alone(cases[0]):
        return None
    lines = ["program:", "  ask: true", f"  wording: {material.wording}"]
    lines += [f"  subjects: [{', '.join(_subjects(cases))}]"]
    if material.wording == "loose" and not _shows_a_refusal(given, reference):
        lines += ["  any_errors: true"]
    texts = (_written(example, entry) for example in given)
    files = {f"{program.DATA_FOLDER}/{name}": content for name, content in data.items()}
    files[program.EXAMPLES_FILE] = "\n".join(texts).encode()
    return Learnt(
        yaml="\n".join(lines) + "\n",
        files={f"specs/{material.exercise.id}/{name}": own for name, own in files.items()},
        told=[say(f"program.{material.wording}")],
        statement=""
        if is_implied or given[0].is_hidden
        else f"```\n{_shown(cases[0], entry)}```\n",
    )


def _stands_alone(case: Case) -> bool:
    return case.status == 0 and not case.questions and bool(case.outputs[0].strip() or case.written)


def _data(material: Material, shown: Sequence[Example], reference: Reference) -> dict[str, bytes]:
    """The files that the examples or the solution name, from beside either."""
    typed = {text for example in shown for text in (*example.arguments, *example.inputs)}
    names = typed | {text.strip() for text in reference.literals.strings}
    endings = {name for name in names if name.startswith(".") and name[1:].isalnum()}
    names |= {name + ending for name in typed for ending in endings}
    data: dict[str, bytes] = {}
    for name in sorted(name.removeprefix("./").rstrip("/") for name in names):
        if _is_plain(name) and (name in typed or name not in material.solution.own_sources()):
            for folder in material.data_folders:
                data = _files_at(folder, name) | data
    return {
        name: data[name] for name in sorted(data) if not _is_output(name, shown, data, reference)
    }


def _is_plain(name: str) -> bool:
    is_relative = {"", ".", ".."}.isdisjoint(name.split("/"))
    return len(name) <= 100 and is_relative and set(name).isdisjoint("\\:\0")


def _files_at(folder: Path, name: str) -> dict[str, bytes]:
    inside = sorted((folder / name).glob("*"))[:_MAX_FILES_IN_A_FOLDER]
    paths = [*filter(Path.is_file, [folder / name, *inside])]
    for path in (path for path in paths if path.stat().st_size > _MAX_DATA_BYTES):
        raise InputError("data-too-big", path=str(path), limit=_MAX_DATA_BYTES // 1000)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _is_output(
    name: str, shown: Sequence[Example], data: Mapping[str, bytes], reference: Reference
) -> bool:
    """A file left by the teacher's own try: the solution writes it, and does the same without it."""
    without = {other: content for other, content in data.items() if other != name}
    for example in shown:
        runs = [examples.run_of(example, files, reference) for files in (data, without)]
        if name in runs[0].files:
            one, other = (reference.play(run).case for run in runs)
            fresh = other.written.get(name)
            if one.outputs != other.outputs or not fresh or one.written.get(name, fresh) != fresh:
                return False
    return True


def _shows_a_refusal(given: Sequence[Example], reference: Reference) -> bool:
    """Students cannot copy a message that no example shows."""
    shown = squash("".join(text for one in given if not one.is_hidden for text in one.outputs))
    return any(
        squash(line.text) in shown
        for case in reference.examples
        for step in case.refused
        for line in said_at(case, step, reference.literals)
    )


def _subjects(cases: Sequence[Case]) -> list[str]:
    good = [case for case in cases if not case.refused]
    typed = ({*c.run.lines, *c.run.arguments} - {*c.run.files, *c.written} for c in good)
    files = [data for case in good for data in case.run.files.values()]
    found = {
        "ordinary": True,
        "boundaries": any(typed),
        "bad-input": any(case.refused for case in cases),
        "files": any(map(datafiles.rows_of, files)),
        "chance": any(size > _FEW_OUTCOMES for case in cases for size in case.sizes),
    }
    return [subject for subject in SUBJECTS if found[subject]]


def _written(example: Example, entry: str) -> str:
    """As the teacher gave it, so that an edit of the solution is held against its output."""
    start = f"{HIDDEN}\n" * example.is_hidden + transcript.command(entry, example.arguments)
    start += transcript.settings(example.files, example.draws or ())
    text = transcript.join(example.outputs, example.inputs)
    return start + "".join(f"{line}\n" for line in text.split("\n") if line.strip())


def _shown(case: Case, entry: str) -> str:
    text = transcript.join(case.outputs, case.run.lines).rstrip("\n")
    return f"{transcript.command(entry, case.run.arguments)}{text}\n"
