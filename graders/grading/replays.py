"""A failing dialogue played again, to see which lines lead to its wrong output."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from graders.checks import failures
from graders.results import Finding, Place
from graders.running.dialogue import Dialogue, Run
from graders.running.program import Program
from graders.text import squash

SourceLine = tuple[str, int]
_COMPARED_CHARACTERS = 100


@dataclass
class Replay:
    reached: set[SourceLine]
    """The student's own lines that ran, up to the wrong output."""
    earlier: set[SourceLine]
    """Those that had run by the last question, while all was still right."""
    printer: Place | None
    callees: list[str]
    """The watched functions that were called after that question, and may be at fault."""

    @property
    def printed_by(self) -> SourceLine | None:
        return (self.printer.file, self.printer.line) if self.printer else None


def place_at(file: str, line: int, student: Program) -> Place:
    """With the function that holds the line, as far as indentation tells."""
    source = student.submission.files.get(file, b"")
    lines = failures.source_lines(file, source)
    indents = [len(text) - len(text.lstrip()) if text.strip(" \t{") else 1000 for text in lines]
    for found in reversed(student.language.outline(source).definitions):
        is_above = found.line <= line <= len(lines) and found.kind == "function"
        if is_above and all(n > indents[found.line - 1] for n in indents[found.line : line]):
            return Place(file, line, found.name)
    return Place(file, line)


def run_of(finding: Finding, inputs: int | None = None) -> Run:
    draws = None if finding.draws is None else tuple(finding.draws)
    return Run(tuple(finding.inputs[:inputs]), tuple(finding.arguments), finding.files, draws)


def shows_the_same(finding: Finding, again: Dialogue) -> bool:
    """Going by the last line on the screen. The files that it wrote follow, each under a heading."""
    lines = (line.printed for step in finding.dialogue[-1:] for line in step.obtained)
    last = list(takewhile(lambda line: not line.startswith("── "), lines))
    return all(_find(line, again) for line in last[-1:] if squash(line))


def replayed(finding: Finding, student: Program, watch: Sequence[str]) -> Replay | None:
    """None if the program does not go wrong in the same way again."""

    def play(count: int) -> Dialogue:
        return student.run(run_of(finding, count), watch=watch, sites=False, trace=True)

    whole = play(len(finding.inputs))
    if whole.is_broken or not shows_the_same(finding, whole):
        return None
    spot = _wrong_spot(finding, whole)
    step = spot[0] if spot else len(whole.inputs)
    run, before = play(step), play(step - 1) if step else None
    printing = [p for p in run.printers if p.step == step]
    stack = next((p.stack for p in printing if spot and p.start <= spot[1] < p.end), [])
    stack = [place for place in stack if place.file not in student.submission.supplied]

    def is_blamable(name: str) -> bool:
        """A function that prints is only to blame for what it prints."""
        spellings = student.spellings(name)
        if any(place.function in spellings for p in printing for place in p.stack):
            return any(place.function in spellings for place in stack)
        return _calls(run, name, spellings) > (_calls(before, name, spellings) if before else 0)

    # What is printed before the wrong output is right, and what comes after follows from the fault.
    others = (p.stack[-1] for p in printing if p.stack)
    effects = {(place.file, place.line) for place in others if place not in stack}
    own = {line for line in run.reached if line[0] not in student.submission.supplied}
    return Replay(
        own - effects if spot else set(),
        set(before.reached if before else ()),
        _author(stack, run),
        list(filter(is_blamable, watch)),
    )


def _wrong_spot(finding: Finding, run: Dialogue) -> tuple[int, int] | None:
    """The step and position of the wrong value, or else of the first line that differs."""
    marked = next(
        filter(None, ([n.printed for n in e.obtained if n.marked] for e in finding.dialogue[::-1])),
        [],
    )
    value = re.compile(rf"(?<!\w){re.escape(finding.got or '')}(?!\w)", re.IGNORECASE)
    line = next(filter(value.search, marked), next(iter(marked), "")) if finding.got else None
    if not (found := _find(line or next(iter(marked), ""), run)):
        return None
    step, start, text = found
    at = value.search(text) if finding.got else None
    return step, start + (at.start() if at else len(text) - len(text.lstrip()))


def _find(line: str, run: Dialogue) -> tuple[int, int, str] | None:
    """Where a line of the report was printed: the last step that has it, and its start there."""
    wanted = squash(line.removesuffix("…"))[:_COMPARED_CHARACTERS]
    for step in reversed(range(len(run.outputs) if wanted else 0)):
        for match in re.finditer(r"[^\n]+", run.outputs[step]):
            if squash(match[0][:1000])[:_COMPARED_CHARACTERS] == wanted:
                return step, match.start(), match[0]
    return None


def _author(stack: list[Place], run: Dialogue) -> Place | None:
    """The line that printed, or its caller if it is a helper through which most text goes."""
    if len(stack) < 2:
        return stack[-1] if stack else None
    stacks = [printed.stack for printed in run.printers]
    callers = {other[-2] for other in stacks if other[-1:] == stack[-1:] and len(other) > 1}
    is_helper = len(callers) > 2 and len(callers) >= len({other[-1] for other in stacks if other})
    return stack[-2] if is_helper else stack[-1]


def _calls(run: Dialogue, name: str, spellings: Sequence[str]) -> int:
    return sum(len(run.receivers(spelling)) for spelling in spellings) or int(name in run.called)
