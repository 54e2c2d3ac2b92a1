"""The teacher's example runs, played on the solution."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from msgspec import structs

from graders.checks import failures
from graders.checks.dialogue.cases import outcome_of
from graders.checks.dialogue.stage import Stage, Take
from graders.checks.dialogue.tokens import same_words
from graders.course import transcript
from graders.course.transcript import Example
from graders.errors import InputError
from graders.running.dialogue import Draw, Run

_TRIES = 40


def examples_in(text: str, origin: Path, first_line: int = 1) -> Iterator[Example]:
    for line, block in transcript.blocks(text, first_line):
        try:
            yield transcript.parse(block, line)
        except ValueError:
            raise InputError("example-quote", file=str(origin), line=line) from None


def files_for(example: Example, data: Mapping[str, bytes], stage: Stage) -> dict[str, bytes]:
    """The data files that the example names, or the solution."""
    named = {*example.arguments, *example.inputs, *map(str.strip, stage.literals.strings)}
    named = {name.removeprefix("./") for name in named}
    folders = tuple(f"{name.rstrip('/')}/" for name in named)
    return {
        name: content
        for name, content in data.items()
        if name in named or name.startswith(folders) or name.rpartition(".")[0] in example.inputs
    }


def run_of(example: Example, data: Mapping[str, bytes], stage: Stage) -> Run:
    return Run(tuple(example.inputs), tuple(example.arguments), files_for(example, data, stage), ())


def replay(example: Example, data: Mapping[str, bytes], stage: Stage, origin: Path) -> Take:
    run = run_of(example, data, stage)
    take = stage.play(run)
    if take.case.sizes:
        take = _with_fitting_draws(example, run, stage, take)
    if take.dialogue.is_broken and not take.case.raises:
        finding = failures.of_dialogue(take.dialogue, stage.solution)
        place = finding.places[-1] if finding.places else None
        raise InputError(
            "example-breaks",
            file=str(origin),
            line=example.line,
            place=f"{place.file}:{place.line}" if place else stage.solution.submission.entry,
            problem=finding.error or finding.summary,
        )
    return Take(structs.replace(take.case, is_example=True), take.dialogue)


def contradiction(example: Example, take: Take) -> tuple[str, str] | None:
    """An output that the example gives and the solution does not print, and what it prints."""
    for given, printed in zip(example.outputs, take.case.outputs, strict=False):
        lines = iter(printed.split("\n"))
        # A blank line ends an example, so it may well show only part of the output.
        for line in filter(str.strip, given.split("\n")):
            if line.strip() not in ("...", "…") and not any(same_words(line, x) for x in lines):
                return line.strip(), printed.strip()
    return None


def _with_fitting_draws(example: Example, run: Run, stage: Stage, first: Take) -> Take:
    """The example was written for draws of its own, which its numbers may give away."""

    def merit(take: Take) -> tuple[bool, ...]:
        is_whole = len(take.case.run.lines) == len(example.inputs)
        is_told = not contradiction(example, take)
        return not take.dialogue.is_broken, is_whole, is_told, take.case.ends

    def attempt(hopes: list[str]) -> Take:
        lines = iter(example.inputs)

        def pick(_: int, draw: Draw) -> float:
            fractions = [(i + 0.5) / draw.size for i in range(draw.size * (draw.size <= 10_000))]
            by_outcome = {outcome_of(draw, fraction): fraction for fraction in fractions}
            while hopes:
                if (hope := hopes.pop(0)) in by_outcome:
                    return by_outcome[hope]
            return round(random.random() * 0.999, 4)

        return stage.improvise(run, lambda *_: next(lines, None), pick)

    random, best = Random(example.line), first
    typed = [[line.strip()] for line in reversed(example.inputs) if line.strip().isdigit()]
    shown = re.findall(r"\d+", "\n".join(example.outputs))
    for index, hopes in enumerate([shown, *typed[:6], *([] for _ in range(_TRIES))]):
        if all(merit(best)) or (index > len(typed[:6]) and all(merit(best)[:3])):
            break
        best = max(best, attempt(hopes), key=merit)
    return best
