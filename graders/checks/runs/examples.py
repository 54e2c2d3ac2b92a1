"""The runs that an exercise stores, played on the solution: the teacher's, and those found."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from random import Random

from msgspec import structs

from graders.checks import failures
from graders.checks.dialogue.cases import Case, outcome_of
from graders.checks.runs.inputs import Inputs
from graders.checks.runs.reference import Observed, Reference
from graders.course import examples as calls
from graders.course import transcript
from graders.course.document import Document
from graders.course.model import Exercise
from graders.course.program import EXAMPLES_FILE, FOUND_FILE, FoundRun
from graders.course.transcript import Example, read_line
from graders.errors import InputError
from graders.results import END_OF_INPUT
from graders.running.dialogue import Draw, Run
from graders.text import decode
from graders.tokens import same_words

_TRIES = 40


def examples_in(text: str, origin: Path, first_line: int = 1) -> Iterator[Example]:
    before = ["", *text.splitlines()]
    for line, block in transcript.blocks(text, first_line):
        try:
            is_hidden = before[line - first_line].strip() == calls.HIDDEN
            example = structs.replace(transcript.parse(block, line), is_hidden=is_hidden)
            Run(files=dict.fromkeys(example.files, b""))
            yield example
        except ValueError:
            raise InputError("example-quote", file=str(origin), line=line) from None


def _read(path: Path) -> list[Example]:
    return [*examples_in(decode(path.read_bytes()) or "", path)] if path.is_file() else []


def given(exercise: Exercise) -> list[Example]:
    return _read(exercise.spec_folder / EXAMPLES_FILE)


def lacks_some(exercise: Exercise) -> bool:
    """If so, a run that was found or asked about may have been made from a hidden one."""
    return exercise.is_public_part and any(example.is_hidden for example in given(exercise))


def stored(exercise: Exercise, data: Mapping[str, bytes], reference: Reference) -> list[Observed]:
    path = exercise.spec_folder / EXAMPLES_FILE
    if not (shown := _read(path)):
        raise InputError("no-runs", path=str(path))
    if not (shown := [one for one in shown if not (one.is_hidden and exercise.is_public_part)]):
        raise InputError("all-runs-hidden", path=str(path))
    return [replay(example, data, reference, path) for example in shown]


def found(exercise: Exercise, inputs: Inputs) -> Iterator[Case]:
    """Those that were kept to catch mutants. One that the spec no longer allows is passed over."""
    path = exercise.spec_folder / FOUND_FILE
    for entry in Document(path).load_if_present(tuple[FoundRun, ...]):
        files = {name: inputs.data[name] for name in entry.data if name in inputs.data}
        files |= {name: text.encode() for name, text in entry.files.items()}
        try:
            run = Run(tuple(map(read_line, entry.typed)), entry.arguments, files, entry.draws)
        except ValueError as error:
            raise InputError("bad-run", path=str(path), why=str(error)) from None
        for case in _rated(run, inputs):
            yield structs.replace(case, subject="boundaries") if entry.boundary else case
    yield from played(_read(exercise.spec_folder / calls.FOUND_FILE), inputs)


def played(examples: Iterable[Example], inputs: Inputs) -> list[Case]:
    runs = (run_of(example, inputs.data, inputs.reference) for example in examples)
    return [case for run in runs for case in _rated(run, inputs)]


def _rated(run: Run, inputs: Inputs) -> list[Case]:
    observed = inputs.reference.play(run)
    case = inputs.rated(observed.case) if observed.is_sound else None
    return [case] if case else []


def run_of(example: Example, data: Mapping[str, bytes], reference: Reference) -> Run:
    """It has the data files that the example names, or the solution."""
    named = {*example.arguments, *example.inputs, *map(str.strip, reference.literals.strings)}
    named = {name.removeprefix("./") for name in named}
    folders = tuple(f"{name.rstrip('/')}/" for name in named)
    files = {
        name: content
        for name, content in data.items()
        if name in named or name.startswith(folders) or name.rpartition(".")[0] in example.inputs
        if name not in example.files
    }
    files |= {name: text.encode() for name, text in example.files.items() if text is not None}
    arguments = tuple(example.arguments)
    return Run(tuple(example.inputs), arguments, dict(sorted(files.items())), example.draws or ())


def replay(
    example: Example, data: Mapping[str, bytes], reference: Reference, origin: Path
) -> Observed:
    """Raises an InputError if the solution goes wrong on it, or does not do what it shows."""
    run = run_of(example, data, reference)
    observed = _to_the_end(reference.play(run), reference)
    where: dict[str, str | int] = {"file": str(origin), "line": example.line}
    is_by_chance = bool(observed.case.sizes) and example.draws is None
    if is_by_chance:
        observed = _with_fitting_draws(example, run, reference, observed)
    if not observed.is_sound:
        finding = failures.of_dialogue(observed.dialogue, reference.solution)
        place = finding.places[-1] if finding.places else None
        raise InputError(
            "example-breaks",
            place=f"{place.file}:{place.line}" if place else reference.solution.submission.entry,
            problem=finding.error or finding.summary,
            **where,
        )
    if not is_by_chance and (wrong := _contradiction(example, observed.case)):
        raise InputError("example-differs", expected=wrong[0], got=wrong[1][:300], **where)
    unread = example.inputs[len(observed.case.run.lines) :]
    if unread and not is_by_chance and reference.spec.ask:
        raise InputError("example-unread", typed=transcript.show_line(unread[0]), **where)
    return observed


def _to_the_end(observed: Observed, reference: Reference) -> Observed:
    """A solution that still reads, and has shown no result yet, may be waiting for the end of input."""
    run, outputs = observed.case.run, observed.case.outputs
    if not (observed.dialogue.is_waiting and reference.spec.ask):
        return observed
    ended = reference.play(structs.replace(run, lines=(*run.lines, END_OF_INPUT)))
    is_silent = not any("\n" in text.strip() for text in outputs[1:]) or not outputs[-1].strip()
    is_meant = ended.dialogue.has_exited and not ended.case.status and is_silent
    return ended if is_meant else observed


def _contradiction(example: Example, case: Case) -> tuple[str, str] | None:
    """An output that the example gives and the solution does not print, and what it prints."""
    outputs = case.outputs
    if len(outputs) > len(example.outputs):
        outputs = [*outputs[:-2], outputs[-2] + "\n" + outputs[-1]]
    for given, printed in zip(example.outputs, outputs, strict=False):
        lines = iter(printed.split("\n"))
        # A blank line ends an example, so it may well show only part of the output.
        for line in filter(str.strip, given.split("\n")):
            if line.strip() not in ("...", "…") and not any(same_words(line, x) for x in lines):
                return line.strip(), printed.strip()
    return None


def _with_fitting_draws(
    example: Example, run: Run, reference: Reference, first: Observed
) -> Observed:
    """The example was written for draws of its own, which its numbers may give away."""

    def merit(one: Observed) -> tuple[bool, ...]:
        is_whole = len(one.case.run.lines) == len(example.inputs)
        is_told = not _contradiction(example, one.case)
        return not one.dialogue.is_broken, is_whole, is_told, one.case.ends

    def attempt(hopes: list[str]) -> Observed:
        lines = iter(example.inputs)

        def pick(_: int, draw: Draw) -> float:
            fractions = [(i + 0.5) / draw.size for i in range(draw.size * (draw.size <= 10_000))]
            by_outcome = {outcome_of(draw, fraction): fraction for fraction in fractions}
            while hopes:
                if (hope := hopes.pop(0)) in by_outcome:
                    return by_outcome[hope]
            return round(random.random() * 0.999, 4)

        return reference.improvise(run, lambda *_: next(lines, None), pick)

    # The example's place in its file may change, and its draws must not.
    random, best = Random(repr(example.inputs)), first
    typed = [[line.strip()] for line in reversed(example.inputs) if line.strip().isdigit()]
    shown = re.findall(r"\d+", "\n".join(example.outputs))
    for index, hopes in enumerate([shown, *typed[:6], *([] for _ in range(_TRIES))]):
        if all(merit(best)) or (index > len(typed[:6]) and all(merit(best)[:3])):
            break
        best = max(best, attempt(hopes), key=merit)
    return best
