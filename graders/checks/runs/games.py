"""The checks that play `transcripts`, and the `games` that a spec's Python generates."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from graders.checks import spec_code
from graders.checks.calls.suites import gets_wrong
from graders.checks.context import Context
from graders.checks.dialogue.follower import Outcome, Slip
from graders.checks.runs.findings import shown
from graders.checks.runs.recordings import Recordings, case_of_game, to_its_end
from graders.checks.runs.turns import wrong_turn
from graders.checks.verdicts import Fault, Faults
from graders.course.checks import GamesCheck, TranscriptsCheck
from graders.errors import InputError
from graders.oracle import NotFrozen
from graders.results import Finding
from graders.running.dialogue import Run

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from graders.checks.custom.samples import Sample

_CUTS, _SHORT_ENOUGH = 36, 5


class Game(Struct, frozen=True):
    """What to type in one run. The reference says what should come back.

    `relies_on` lists the calls that decide this game, as (inputs typed so far, function,
    arguments). What follows from a call that a function check has already found wrong is not
    counted a second time.
    """

    inputs: Sequence[object]
    relies_on: Sequence[tuple[int, str, Sequence[Any]]] = ()


class Games(Struct, frozen=True):
    """What a `games` check plays: its examples first, smallest first, then generated games."""

    strategy: "SearchStrategy[Game]"
    examples: Sequence[Game] = ()


def transcript_faults(context: Context[TranscriptsCheck]) -> Faults:
    recordings = context.schedule.shared(Recordings)
    cases = {n: to_its_end(context.oracle, one, n) for n, one in recordings.transcripts.items()}
    recordings.learn_values("transcripts", [case.run for case in cases.values()])
    for name in context.check.transcripts:
        has_status = context.exercise.transcripts[name].status is not None
        outcome = recordings.outcome(cases[name], has_status)
        if outcome.slip:
            yield Fault(_behaviour(recordings, outcome), partial(_finding, recordings, outcome))
        else:
            recordings.note_wording(outcome)


def game_faults(context: Context[GamesCheck]) -> Faults:
    check = _GameCheck(context)
    for index, game in enumerate(check.games):
        if check.fails(game):
            behaviour = _behaviour(check.recordings, check.play(game.inputs))
            yield Fault(behaviour, partial(check.explain, index))
        else:
            yield None


class _GameCheck:
    def __init__(self, context: Context[GamesCheck]) -> None:
        self._context, self.recordings = context, context.schedule.shared(Recordings)
        self._examples, generated = context.oracle.remember(
            context.next_key(), tuple[list[Game], list[Game]], self._listed
        )
        self.games = self._examples + generated
        runs = [Run(tuple(map(str, game.inputs))) for game in self.games]
        self.recordings.learn_values(context.check.id, runs)

    @cached_property
    def _declared(self) -> Games:
        games: Games = spec_code.find(self._context.exercise, self._context.check.games)()
        return games

    def _sample(self) -> "Sample[Game]":
        from graders.checks.custom.samples import Sample

        return Sample(self._declared.strategy, lambda game: game, self._context)

    def _listed(self) -> tuple[list[Game], list[Game]]:
        return list(self._declared.examples), self._sample().cases()

    def play(self, inputs: Sequence[object]) -> Outcome:
        return self.recordings.outcome(case_of_game(self._context.oracle, inputs))

    def fails(self, game: Game) -> bool:
        outcome = self.play(game.inputs)
        if not outcome.slip or self._agrees_on_focus(outcome):
            self.recordings.note_wording(outcome)
            return False
        if outcome.played.dialogue.is_broken or not game.relies_on:
            return True
        reached = _told(self.recordings, outcome).step
        return not any(
            step <= reached and gets_wrong(self._context.schedule, function, arguments)
            for step, function, arguments in game.relies_on
        )

    def _agrees_on_focus(self, outcome: Outcome) -> bool:
        """Whether that value comes after the same inputs, whatever else is wrong."""
        focus, result = self._context.check.focus, self._context.schedule.result
        wanted, got = outcome.case.outputs, outcome.played.case.outputs
        if not focus or outcome.played.dialogue.is_broken or len(got) < len(wanted):
            return False
        if focus.if_failed and all(result(i).status != "failed" for i in focus.if_failed):
            return False
        exactly = not self.recordings.is_counted_elsewhere(focus.value)
        agrees = partial(self.recordings.patterns.agree_on, focus.value, exactly)
        return all(map(agrees, wanted, got))

    def explain(self, index: int) -> Finding:
        context, failing = self._context, [self.games[index]]
        cause = _told(self.recordings, self.play(failing[0].inputs)).finding.cause
        # The report tells a slip once, with the first check that has it.
        is_told = cause and context.schedule.has_failed and cause in self.recordings.told
        self.recordings.told.add(cause)
        may_shrink = context.may_shrink and not is_told
        if context.oracle.is_frozen:
            failing += filter(self.fails, self.games[index + 1 :])
        elif index >= len(self._examples) and may_shrink:
            failing += self._sample().smaller(index - len(self._examples), self.fails)
        found = [_finding(self.recordings, self.play(game.inputs)) for game in reversed(failing)]
        shortest = min(found, key=lambda f: (len(f.inputs), len("".join(f.inputs))))
        is_long = may_shrink and len(shortest.inputs) > _SHORT_ENOUGH
        return self._shortened(shortest) if is_long else shortest

    def _shortened(self, fault: Finding) -> Finding:
        """Without the inputs that the same fault can do without: examples are not minimal."""
        from graders.checks.shrinker import shrunk

        def same_fault(cuts: list[list[str]]) -> Finding | None:
            # The solution may refuse the result, which was no game.
            with suppress(InputError, NotFrozen):
                if (outcome := self.play(cuts[0])).slip:
                    other = _finding(self.recordings, outcome)
                    return other if _nature(other) == _nature(fault) else None
            return None

        return shrunk(fault, _cuts, same_fault, tries=_CUTS)


def _cuts(fault: Finding) -> Iterator[list[str]]:
    inputs = fault.inputs
    for width in (3, 1):
        for start in range(len(inputs) - 1 - width, 0, -1):
            yield inputs[:start] + inputs[start + width :]


def _nature(fault: Finding) -> object:
    return fault.summary.key, fault.cause, fault.expected, fault.got


def _told(recordings: Recordings, outcome: Outcome) -> Slip:
    assert outcome.slip
    return wrong_turn(outcome, outcome.slip, recordings.questions) or outcome.slip


def _finding(recordings: Recordings, outcome: Outcome) -> Finding:
    slip = _told(recordings, outcome)
    finding = structs.replace(shown(outcome, slip), forced=bool(outcome.case.run.draws))
    # Each check has its own games, so one wrong value in two of them may well be two faults.
    is_apart = slip.origin == "value" and not recordings.learnt
    return structs.replace(finding, cause="") if is_apart else finding


def _behaviour(recordings: Recordings, outcome: Outcome) -> object:
    """What the run does wrong, in terms that do not depend on its wording."""
    slip, run = _told(recordings, outcome), outcome.played.dialogue
    if slip.finding.got is None or slip.file:
        has_crashed = slip is outcome.slip and run.is_broken and slip.step == len(run.inputs)
        return slip.step, "broken" if has_crashed else "flow"
    if recordings.learnt:
        return slip.step, slip.finding.got
    texts = outcome.case.outputs[slip.step], outcome.played.case.outputs[slip.step]
    return slip.step, [(one.name, one.got) for one in recordings.patterns.mismatches(*texts)]
