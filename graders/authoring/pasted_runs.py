"""Runs copied from a terminal, where nothing marks what was typed: the solution's prompts tell."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import structs

from graders.authoring.handout import markup
from graders.authoring.material import Material
from graders.course import transcript
from graders.course.examples import HIDDEN
from graders.course.transcript import Example
from graders.running.dialogue import Prompt, Run
from graders.running.program import Program
from graders.text import squash

_READS = re.compile(rb"input|stdin|System\.(in|console)|readln")


def candidates(material: Material) -> Iterator[tuple[Path, Example]]:
    """The blocks that have no `$` line, for a solution that reads the keyboard."""
    if not any(map(_READS.search, material.solution.own_sources().values())):
        return
    for passage in (one for one in material.passages if not one.is_code):
        secret, lines = markup.secret_lines(passage.text), passage.text.split("\n")
        for text, line in markup.blocks(passage.text):
            is_marked = HIDDEN in map(str.strip, lines[max(line - 3, 0) : line - 1])
            is_hidden = passage.is_secret or line in secret or is_marked
            if not any(transcript.blocks(text)):
                at = line + passage.first_line - 1
                yield passage.origin, Example("", [], [text], [], at, is_hidden=is_hidden)


def as_typed(example: Example, solution: Program, start: Run) -> Example | None:
    """With what follows each prompt as its input. None unless the solution asks in the same way."""
    rest, prompts = example.outputs[0], list[str]()

    def answer(prompt: Prompt) -> str | None:
        nonlocal rest
        if (end := _end_of(prompt.text, rest)) is None or not rest[end:].strip():
            return None
        prompts.append(prompt.text)
        typed, _, rest = rest[end:].lstrip(" \t\xa0").partition("\n")
        if not typed and prompt.text.endswith("\n"):
            typed, _, rest = rest.partition("\n")
        return re.sub(r"^«(.*)»$", r"\1", typed.strip())

    run = solution.converse(answer, run=start)
    if not run.inputs or run.is_broken or not run.has_exited or not "".join(run.outputs).strip():
        return None
    # A command and its prompts are surely a run, so a wrong result is the teacher's to hear of.
    is_announced = example.program and "".join(prompts).strip()
    if not is_announced and squash("".join(rest.split())) != squash(
        "".join(run.outputs[-1].split())
    ):
        return None
    return structs.replace(example, outputs=[*prompts, rest], inputs=list(run.inputs))


def _end_of(printed: str, text: str) -> int | None:
    """Where `printed` ends at the start of the text, whatever the spacing."""
    at = 0
    for character in "".join(printed.split()):
        at = len(text) - len(text[at:].lstrip())
        if text[at : at + 1] != character:
            return None
        at += 1
    return at
