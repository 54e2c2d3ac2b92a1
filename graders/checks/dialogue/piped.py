"""Reading an input to its end, as from a pipe, is as right as counting its lines."""

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.results import END_OF_INPUT
from graders.running.dialogue import Dialogue
from graders.running.events import Crashed, Stopped
from graders.running.program import Program
from graders.running.steps import allowance

_WANTED_MORE = ("EOFError", "NoSuchElementException")


def as_piped(student: Program, case: Case, run: Dialogue) -> Dialogue | None:
    """The run in step with the solution's, if only one of the two waits for the input's end."""
    lines = list(case.run.lines)
    if run.has_exited and [*run.inputs, END_OF_INPUT] == lines:
        outputs = [*run.outputs[:-1], "", run.outputs[-1]]
    elif case.ends and run.inputs == lines and (ended := _to_the_end(student, case, run)):
        run, outputs = ended, [*ended.outputs[: len(lines)], "".join(ended.outputs[len(lines) :])]
    else:
        return None
    return structs.replace(run, inputs=lines, outputs=_in_step(outputs, case.outputs))


def reads_to_the_end(student: Program, case: Case) -> bool:
    """Whether, on a case that ends, it waits for the input's end and then says as much as is due."""
    run = student.run(case.run, steps=allowance(case.steps), sites=False)
    ended = _to_the_end(student, case, run)
    return bool(ended and _count("".join(ended.outputs)) >= _count("".join(case.outputs)))


def so_far(student: Program, case: Case, run: Dialogue) -> Dialogue | None:
    """Of such a program, on a case that stops at a question. None if it has nothing to show."""
    ended, due = _to_the_end(student, case, run), _count("".join(case.outputs))
    lines = "".join(ended.outputs).split("\n")[:-1] if ended else []
    shown = [line + "\n" for line in lines if line.strip()][:due]
    if not 0 < due == len(shown):
        return None
    return structs.replace(run, outputs=_in_step(["".join(shown)], case.outputs))


def _to_the_end(student: Program, case: Case, run: Dialogue) -> Dialogue | None:
    """One that has put a question, or says more than the solution, really does ask for more."""
    said, due = "".join(run.outputs[1:]), "".join(case.outputs[1:])
    if not run.is_waiting or said.rpartition("\n")[2] or _count(said) > _count(due):
        return None
    closed = structs.replace(case.run, lines=(*case.run.lines, END_OF_INPUT))
    ended = student.run(closed, steps=allowance(case.steps), sites=False)
    ending = ended.ending
    is_refused = isinstance(ending, Crashed) and ending.error.kind in _WANTED_MORE
    return None if is_refused or (isinstance(ending, Stopped) and ending.limit == "eof") else ended


def _in_step(outputs: list[str], expected: list[str]) -> list[str]:
    """Each line goes where the solution prints its own, if there are as many."""
    text, counts = "".join(outputs), [*map(_count, expected)]
    if _count(text) != sum(counts):
        return outputs
    placed, lines = [], iter(text.split("\n"))
    for count in counts[:-1]:
        placed.append("")
        while count:
            placed[-1] += (line := next(lines)) + "\n"
            count -= bool(line.strip())
    return [*placed, "\n".join(lines)]


def _count(text: str) -> int:
    """Its lines that are not blank. A prompt has no line end, and so is none."""
    return sum(bool(line.strip()) for line in text.split("\n")[:-1])
