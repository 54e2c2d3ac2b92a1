"""`grade record`: the reference, played by a person, saved as a transcript."""

import sys
from itertools import count
from pathlib import Path

from graders.cache import write_atomically
from graders.checks import failures
from graders.course import transcript
from graders.course.document import dump
from graders.course.model import Exercise, Transcript
from graders.errors import InputError
from graders.oracle import consult
from graders.running.dialogue import Prompt
from graders.text import decode


def record(exercise: Exercise, name: str | None) -> tuple[Path, str]:
    """It runs as it will when graded, so random draws are the same then."""
    name = name or next(f"run-{n}" for n in count(1) if f"run-{n}" not in exercise.transcripts)
    if name in exercise.transcripts:
        raise InputError("transcript-exists", name=name)

    def answer(prompt: Prompt) -> str | None:
        print(prompt.text, end="", flush=True)
        line = sys.stdin.readline()
        return line.rstrip("\r\n") if line else None

    with consult(exercise, cached=False) as oracle:
        reference = oracle.solution
        run = reference.converse(answer)
        if run.is_broken:
            raise oracle.broken(failures.of_dialogue(run, reference), f"typing {run.inputs}")
    if run.has_exited:
        print(run.outputs[-1], end="")
    # YAML can only keep the text as a block if no line ends in a space.
    lines = transcript.join(run.outputs, run.inputs).expandtabs().strip("\n").split("\n")
    recorded = Transcript(
        id=name, text="".join(f"{line.rstrip()}\n" for line in lines), ends=run.has_exited
    )
    path = exercise.spec_folder / "transcripts.yaml"
    before = (decode(path.read_bytes()) or "").rstrip() + "\n\n" if exercise.transcripts else ""
    indent = next(
        (line[: line.index("-")] for line in before.splitlines() if line.lstrip().startswith("- ")),
        "",
    )
    added = "".join(indent + line for line in dump([recorded]).decode().splitlines(keepends=True))
    write_atomically(path, (before + added).encode())
    return path, name
