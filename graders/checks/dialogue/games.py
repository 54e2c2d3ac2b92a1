"""Checks that play the program: transcripts, generated games, and the wording of both."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from graders.checks import evidence, importing
from graders.checks.dialogue.comparison import Comparison, Script
from graders.checks.verdicts import Failed, Skipped
from graders.course import transcript
from graders.errors import InputError
from graders.oracle import NotFrozen
from graders.results import Finding, say
from graders.running.program import OutOfPatience
from graders.text import squash

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from graders.checks.custom.trial import Trial

_MAX_WORDING_NOTES = 6
_SURVEYED_GAMES = 7
_CUTS = 24


class Game(Struct, frozen=True):
    """What to type in one run. The reference says what should come back.

    `relies_on` lists the calls that decide this game, as (inputs typed so far, function,
    arguments). What follows from a call that a function check has already found wrong is not
    counted a second time.
    """

    inputs: Sequence[object]
    relies_on: Sequence[tuple[int, str, Sequence[object]]] = ()


class Games(Struct, frozen=True):
    """What a `games` check plays: its examples first, smallest first, then generated games."""

    strategy: "SearchStrategy[Game]"
    examples: Sequence[Game] = ()


def check_transcripts(trial: "Trial") -> None:
    for name in trial.check.transcripts:
        recorded = trial.exercise.transcripts[name]
        comparison = _compare(trial, Script(*transcript.split(recorded.text), recorded.ends))
        if not comparison.agrees:
            trial.observe(comparison.behaviour(trial.questions))
            raise Failed(comparison.fault(trial.questions))
        _note_wording(trial, comparison)


def check_games(trial: "Trial") -> None:
    def declared() -> Games:
        games: Games = importing.find(trial.exercise, trial.check.games or "")()
        return games

    def listed() -> tuple[list[Game], list[Game]]:
        from graders.checks import search

        games = declared()
        return list(games.examples), search.generate(games.strategy, trial.check.cases, trial.seed)

    def fails(game: Game) -> bool:
        comparison = _play(trial, game.inputs)
        if comparison.agrees or _agrees_on_focus(trial, comparison):
            _note_wording(trial, comparison)
            return False
        return not any(
            comparison.holds_until(step, trial.questions) and trial.gets_wrong(function, arguments)
            for step, function, arguments in game.relies_on
        )

    examples, generated = trial.reference.remember(
        trial.next_key(), tuple[list[Game], list[Game]], listed
    )
    if trial.observations is not None:
        for game in (examples + generated)[:_SURVEYED_GAMES]:
            trial.observe(fails(game) and _play(trial, game.inputs).behaviour(trial.questions))
        return
    if trial.exercise.is_kit:
        failing = list(filter(fails, examples + generated))
    elif not (failing := next(([game] for game in examples if fails(game)), [])):
        failing = next(([game] for game in generated if fails(game)), [])
        if failing and trial.may_shrink:
            failing += trial.shrink(declared().strategy, fails)
    if failing:
        faults = [_play(trial, game.inputs).fault(trial.questions) for game in reversed(failing)]
        raise Failed(
            _shorten(trial, min(faults, key=lambda f: (len(f.inputs), len("".join(f.inputs)))))
        )


def _agrees_on_focus(trial: "Trial", comparison: Comparison) -> bool:
    focus = trial.check.focus
    if not focus:
        return False
    if focus.if_failed and all(trial.result(i).status != "failed" for i in focus.if_failed):
        return False
    return comparison.agrees_on(focus.value, not trial.is_counted_elsewhere(focus.value))


def _shorten(trial: "Trial", fault: Finding) -> Finding:
    """Cut out whatever inputs the same fault can do without: examples are not minimal."""
    if not trial.may_shrink or len(fault.inputs) <= 5:
        return fault
    tries = _CUTS
    for width in (3, 1):
        start = len(fault.inputs) - 1 - width
        while start > 0 and tries:
            tries -= 1
            # The reference may refuse the result, which was no game.
            with suppress(InputError, NotFrozen, OutOfPatience):
                attempt = _play(trial, fault.inputs[:start] + fault.inputs[start + width :])
                if not attempt.agrees and _nature(
                    other := attempt.fault(trial.questions)
                ) == _nature(fault):
                    fault = other
            start = min(start - 1, len(fault.inputs) - 1 - width)
    return fault


def _nature(fault: Finding) -> object:
    return fault.summary.key, fault.cause, fault.expected, fault.got


def check_wording(trial: "Trial") -> None:
    for check in trial.exercise.spec.checks:
        if check.transcripts or check.games:
            trial.result(check.id)
    if not trial.agreeing:
        raise Skipped(Finding(summary=say("dialogue.no-wording")))
    differences: dict[str, Finding] = {}
    for comparison in trial.agreeing:
        for step in comparison.reworded:
            key = comparison.wording_key(step)
            if key not in differences or step < len(differences[key].inputs):
                differences[key] = comparison.wording(step)
    if differences:
        first, *others = sorted(differences.values(), key=lambda finding: len(finding.inputs))
        lines = {
            squash("".join(filter(str.isalpha, line))): line
            for line in map(_first_marked, [first, *others])
        }
        notes = [say("dialogue.also-reworded", line=line) for line in list(lines.values())[1:]]
        raise Failed(structs.replace(first, notes=notes[:_MAX_WORDING_NOTES]))


def _play(trial: "Trial", inputs: Sequence[object]) -> Comparison:
    return _compare(trial, trial.reference.script([*map(str, inputs)]))


def _compare(trial: "Trial", script: Script) -> Comparison:
    return Comparison(script, trial.student, trial.reader, trial.is_counted_elsewhere)


def _note_wording(trial: "Trial", comparison: Comparison) -> None:
    """The wording check looks only at dialogues that went the right way."""
    if comparison.reworded or not trial.agreeing:
        trial.agreeing.append(comparison)


def _first_marked(finding: Finding) -> str:
    step = finding.dialogue[-1]
    marked = (line.printed for line in (*step.expected, *step.obtained) if line.marked)
    return evidence.last_line(next(marked, ""))
