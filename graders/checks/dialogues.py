"""Checks that play the program: transcripts, generated games, and the wording of both."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from graders.checks import evidence
from graders.checks.comparison import Comparison, Script
from graders.checks.verdicts import Failed, Skipped
from graders.course import transcript
from graders.results import Finding, say
from graders.running.program import OutOfPatience
from graders.text import squash

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from graders.checks.trial import Trial

_MAX_WORDING_NOTES = 6


class Game(Struct, frozen=True):
    """What to type in one run. The reference says what should come back.

    `relies_on` lists the calls that decide this game, as (inputs typed so far, function,
    arguments). What follows from a call that a function check has already found wrong is not
    counted a second time.
    """

    inputs: Sequence[object]
    relies_on: Sequence[tuple[int, str, Sequence[object]]] = ()


def check_transcripts(trial: "Trial") -> None:
    for name in trial.check.transcripts:
        recorded = trial.exercise.transcripts[name]
        comparison = _compare(trial, Script(*transcript.split(recorded.text), recorded.ends))
        if not comparison.agrees:
            raise Failed(comparison.fault(trial.questions))


def check_games(trial: "Trial", games: "SearchStrategy[Game]", examples: Sequence[Game]) -> None:
    def fails(game: Game) -> bool:
        comparison = _play(trial, game)
        return not comparison.agrees and not any(
            comparison.holds_until(step, trial.questions) and trial.gets_wrong(function, arguments)
            for step, function, arguments in game.relies_on
        )

    if not (failing := trial.counterexamples(games, examples, fails)):
        return
    comparisons = [_play(trial, game) for game in dict.fromkeys(map(_typed, failing))]
    faults = [
        comparison.fault(trial.questions) for comparison in comparisons if not comparison.agrees
    ]
    raise Failed(min(reversed(faults), key=lambda f: (len(f.inputs), len("".join(f.inputs)))))


def check_wording(trial: "Trial") -> None:
    for check in trial.exercise.spec.checks:
        if check.transcripts or (check.python and check.id.startswith("game.")):
            trial.result(check.id)
    if not trial.agreeing:
        raise Skipped(Finding(summary=say("dialogue.no-wording")))
    differences: dict[str, Finding] = {}
    for comparison in trial.agreeing:
        for step in comparison.reworded:
            finding = comparison.wording(step)
            key = squash("".join(filter(str.isalpha, _first_marked(finding))))
            if key not in differences or len(finding.inputs) < len(differences[key].inputs):
                differences[key] = finding
    if differences:
        first, *others = sorted(differences.values(), key=lambda finding: len(finding.inputs))
        notes = [say("dialogue.also-reworded", line=_first_marked(other)) for other in others]
        raise Failed(structs.replace(first, notes=notes[:_MAX_WORDING_NOTES]))


def _typed(game: Game) -> Game:
    return Game(tuple(map(str, game.inputs)))


def _play(trial: "Trial", game: Game) -> Comparison:
    return _compare(trial, trial.reference.script([str(line) for line in game.inputs]))


def _compare(trial: "Trial", script: Script) -> Comparison:
    comparison = Comparison(script, trial.student, trial.reader, trial.is_counted_elsewhere)
    if comparison.agrees and (comparison.reworded or not trial.agreeing):
        trial.agreeing.append(comparison)
    return comparison


def _first_marked(finding: Finding) -> str:
    step = finding.dialogue[-1]
    marked = (line.printed for line in (*step.expected, *step.obtained) if line.marked)
    return evidence.last_line(next(marked, ""))
