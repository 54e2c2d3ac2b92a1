"""The smallest run of the same standing that goes wrong for the same cause."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from msgspec import structs

from graders.checks import shrinker
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.follower import Outcome
from graders.checks.runs import datafiles, drafts, ties
from graders.checks.runs.inputs import Inputs, Spot
from graders.course.checks import PROGRAM
from graders.oracle import Oracle
from graders.running.dialogue import Run
from graders.values.smaller import shorter, simpler

_TRIES, _FOR_A_FIELD = 90, 12


def shrunk(
    outcome: Outcome, judged: Callable[[Case], Outcome], standings: Collection[str], oracle: Oracle
) -> Outcome:
    inputs, trail = drafts.inputs_of(oracle), [outcome]
    cause = outcome.slip and outcome.slip.finding.cause

    def failure(runs: list[Run]) -> Outcome | None:
        observed, best = inputs.reference.play(runs[0]), trail[-1].case
        case = inputs.rated(observed.case) if observed.is_sound else None
        if not case or not _is_smaller(case := drafts.rated(oracle, case), best, standings):
            return None
        other = judged(case)
        if not other.slip or other.slip.finding.cause != cause or other.played.is_off_range:
            return None
        trail.append(other)
        return other

    shrinker.shrunk(outcome, lambda one: _smaller(one.case, inputs), failure, tries=_TRIES)
    fair = _undisputed([one.case for one in trail[1:]], inputs, oracle)
    return next((one for one in reversed(trail) if one.case in fair), outcome)


def _is_smaller(case: Case, other: Case, standings: Collection[str]) -> bool:
    def rank(one: Case) -> tuple[object, ...]:
        return *one.size, one.run.arguments, one.run.lines

    is_alike = bool(case.refused) <= bool(other.refused) and case.ends >= other.ends
    counts = case.standing in standings and {*case.traits} <= {*other.traits}
    return counts and is_alike and rank(case) < rank(other)


def _undisputed(cases: list[Case], inputs: Inputs, oracle: Oracle) -> list[Case]:
    cases = ties.settled(cases, inputs.examples, oracle.solution)
    for program in oracle.right_programs(PROGRAM).values() if cases else ():
        disputed = drafts.differences(oracle, [*cases, *inputs.examples], program)
        cases = [case for at, case in enumerate(cases) if at not in disputed]
    return cases


def _smaller(case: Case, inputs: Inputs) -> Iterator[Run]:
    run, lines = case.run, case.run.lines
    for name, data in run.files.items():
        yield from _with_fewer_rows(run, name, data)
    for width in sorted({len(lines) // 2, 3, 2, 1} - {0}, reverse=True):
        for at in range(0, len(lines) - width + (len(lines) > width), max(width // 2, 1)):
            yield structs.replace(run, lines=lines[:at] + lines[at + width :])
    for spot in inputs.spots([case]):
        for line in islice(_simpler(spot, inputs), _FOR_A_FIELD):
            yield from _with_line(run, spot, line)


def _with_fewer_rows(run: Run, name: str, data: bytes) -> Iterator[Run]:
    rows = datafiles.rows_of(data)
    first, end = datafiles.header_length(name, rows), "\n" * data.endswith(b"\n")
    for fewer in filter(None, shorter(rows[first:])) if datafiles.is_free_form(name, rows) else ():
        yield datafiles.with_rows(run, name, rows[:first] + fewer, end)


def _simpler(spot: Spot, inputs: Inputs) -> Iterator[str]:
    takes = inputs.takes[spot.reply.name]
    allowed = takes.traits(spot.reply.line)
    lines = (spot.line_with(spot.field.write(one)) for one in simpler(spot.field.read(spot.text)))
    return (line for line in lines if takes.traits(line) <= allowed)


def _with_line(run: Run, spot: Spot, line: str) -> Iterator[Run]:
    if not (step := spot.reply.step):
        at = spot.reply.position
        yield structs.replace(run, arguments=(*run.arguments[:at], line, *run.arguments[at + 1 :]))
        return
    before, after = run.lines[: step - 1], run.lines[step:]
    yield structs.replace(run, lines=(*before, line, *after))
    if len(after) > 1:
        # One fewer to come: a count, and one of the lines that it counts.
        yield structs.replace(run, lines=(*before, line, *after[1:]))
