"""`grade record`: a solution, played by a person, saved in the notation of examples."""

import sys
import tempfile
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from msgspec import structs

from graders.cache import write_atomically
from graders.checks import failures
from graders.checks.dialogue.cases import text_of
from graders.course import Course, content_files, program, transcript, write_files
from graders.course.document import dump
from graders.course.model import Exercise
from graders.course.transcript import Transcript
from graders.errors import InputError
from graders.oracle import consult
from graders.results import END_OF_INPUT
from graders.running.dialogue import Dialogue, Prompt, Run
from graders.running.direct import given_files
from graders.text import decode


def record(
    exercise: Exercise, name: str | None, arguments: Sequence[str] = (), files: Sequence[Path] = ()
) -> tuple[Path, str]:
    """Into runs.txt if the spec has a `program`, where a run has no name; else as a transcript."""
    name = name or next(f"run-{n}" for n in count(1) if f"run-{n}" not in exercise.transcripts)
    if name in exercise.transcripts:
        raise InputError("transcript-exists", name=name)
    folder, given = exercise.spec_folder, given_files(arguments, files)
    data = content_files(folder / program.DATA_FOLDER)
    run = _play(exercise, arguments, data | given)
    if exercise.spec.program:
        for clash in (own for own, content in given.items() if data.get(own, content) != content):
            raise InputError("data-exists", name=clash, path=str(folder / program.DATA_FOLDER))
        write_files(folder / program.DATA_FOLDER, given)
        return _append_example(folder / program.EXAMPLES_FILE, exercise, arguments, run), ""
    recorded = _as_transcript(name, exercise, arguments, given, run)
    return _append_transcript(exercise, recorded), name


def _as_transcript(
    name: str,
    exercise: Exercise,
    arguments: Sequence[str],
    given: Mapping[str, bytes],
    run: Dialogue,
) -> Transcript:
    text = transcript.join(run.outputs, run.inputs).expandtabs().strip("\n")
    command = transcript.command(exercise.spec.entry, arguments) if arguments else ""
    return Transcript(
        id=name,
        # YAML can only keep the text as a block if no line ends in a space.
        text=command + "".join(f"{line.rstrip()}\n" for line in text.split("\n")),
        ends=run.has_exited,
        status=run.status or None,
        files={own: text_of(content) for own, content in given.items()},
        writes={own: text_of(content) for own, content in run.written.items()},
        draws=tuple(draw.fraction or 0 for draw in run.draws) or None,
    )


def _append_transcript(exercise: Exercise, recorded: Transcript) -> Path:
    path = exercise.spec_folder / "transcripts.yaml"
    before = (decode(path.read_bytes()) or "").rstrip() + "\n\n" if exercise.transcripts else ""
    indent = next(
        (line[: line.index("-")] for line in before.splitlines() if line.lstrip().startswith("- ")),
        "",
    )
    added = "".join(indent + line for line in dump([recorded]).decode().splitlines(keepends=True))
    write_atomically(path, (before + added).encode())
    return path


def record_solution(solution: Path, arguments: Sequence[str], files: Sequence[Path]) -> Path:
    """Before there is an exercise: into examples.txt, beside the solution."""
    sources = {p.name: p.read_bytes() for p in solution.parent.glob(f"*{solution.suffix}")}
    used = {n: s for n, s in sources.items() if n.split(".")[0].encode() in sources[solution.name]}
    with tempfile.TemporaryDirectory(prefix="croupier-") as root:
        spec = dump({"format": 1, "points": 20, "entry": solution.name, "program": {}})
        write_files(Path(root), {"specs/new/exercise.yaml": spec})
        write_files(Path(root, "reference", "new"), used | {solution.name: sources[solution.name]})
        exercise = Course(Path(root)).exercise("new", draft=True)
        run = _play(exercise, arguments, given_files(arguments, files))
    return _append_example(solution.with_name("examples.txt"), exercise, arguments, run)


def _play(exercise: Exercise, arguments: Sequence[str], files: Mapping[str, bytes]) -> Dialogue:
    """Ctrl-D is the end of input if the solution then ends well. Otherwise it stops the run."""
    has_ended = False

    def answer(prompt: Prompt) -> str | None:
        nonlocal has_ended
        if has_ended:
            return None
        print(prompt.text, end="", flush=True)
        line = sys.stdin.readline()
        has_ended = not line
        return line.rstrip("\r\n") if line else END_OF_INPUT

    with consult(exercise, cached=False) as oracle:
        # A program that seeds its own generator must keep the draws that follow from the seed.
        is_seeded = any(
            b"seed" in data.lower() for data in oracle.solution.submission.files.values()
        )
        start = Run((), tuple(arguments), dict(files), None if is_seeded else ())
        run = oracle.solution.converse(answer, run=start)
        if has_ended and not run.has_exited:
            return oracle.solution.run(structs.replace(start, lines=tuple(run.inputs[:-1])))
        if run.is_broken:
            raise oracle.broken(failures.of_dialogue(run, oracle.solution), f"typing {run.inputs}")
    print("\n" * has_ended + run.outputs[-1], end="")
    return run


def _append_example(
    path: Path, exercise: Exercise, arguments: Sequence[str], run: Dialogue
) -> Path:
    shown = transcript.join(run.outputs, run.inputs).split("\n")
    # A blank line would end the example.
    text = "".join(f"{line.rstrip()}\n" for line in shown if line.strip())
    before = (decode(path.read_bytes()) or "").rstrip() + "\n\n" if path.exists() else ""
    command = transcript.command(exercise.spec.entry, arguments)
    write_atomically(path, (before + command + text).encode())
    return path
