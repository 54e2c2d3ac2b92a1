"""Checks that play the program: transcripts, generated games, and the wording of both."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from graders.checks import evidence, importing
from graders.checks.calls.suites import gets_wrong
from graders.checks.context import Context
from graders.checks.dialogue.comparison import Comparison
from graders.checks.dialogue.playing import Dialogues
from graders.checks.verdicts import Fault, Faults, Skipped
from graders.course.checks import Check, GamesCheck, RunsCheck, TranscriptsCheck
from graders.errors import InputError
from graders.oracle import NotFrozen
from graders.results import Finding, say
from graders.running.dialogue import Run
from graders.running.program import OutOfPatience
from graders.text import squash

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_MAX_WORDING_NOTES = 6
_CUTS = 24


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
    dialogues = context.schedule.shared(Dialogues)
    scripts = {name: dialogues.script(one) for name, one in context.exercise.transcripts.items()}
    dialogues.learn_values("transcripts", [script.run for script in scripts.values()])
    for name in context.check.transcripts:
        comparison = dialogues.compare(scripts[name])
        if comparison.agrees:
            dialogues.note_wording(comparison)
        else:
            questions = dialogues.questions
            yield Fault(comparison.behaviour(questions), partial(comparison.fault, questions))


def game_faults(context: Context[GamesCheck]) -> Faults:
    dialogues = context.schedule.shared(Dialogues)
    questions = dialogues.questions

    def declared() -> Games:
        games: Games = importing.find(context.exercise, context.check.games)()
        return games

    def listed() -> tuple[list[Game], list[Game]]:
        from graders.checks import search

        games, count = declared(), context.check.cases
        return list(games.examples), search.generate(games.strategy, count, context.seed)

    def fails(game: Game) -> bool:
        comparison = dialogues.play(game.inputs)
        if comparison.agrees or _agrees_on_focus(context, comparison):
            dialogues.note_wording(comparison)
            return False
        return not any(
            comparison.holds_until(step, questions)
            and gets_wrong(context.schedule, function, arguments)
            for step, function, arguments in game.relies_on
        )

    def explain(index: int) -> Finding:
        failing = [games[index]]
        if context.oracle.is_frozen:
            failing += filter(fails, games[index + 1 :])
        elif index >= len(examples) and context.may_shrink:
            failing += context.shrink(declared().strategy, fails)
        found = [dialogues.play(game.inputs).fault(questions) for game in reversed(failing)]
        return _shorten(context, min(found, key=lambda f: (len(f.inputs), len("".join(f.inputs)))))

    examples, generated = context.oracle.remember(
        context.next_key(), tuple[list[Game], list[Game]], listed
    )
    games = examples + generated
    dialogues.learn_values(context.check.id, [Run(tuple(map(str, game.inputs))) for game in games])
    for index, game in enumerate(games):
        if fails(game):
            yield Fault(dialogues.play(game.inputs).behaviour(questions), partial(explain, index))
        else:
            yield None


def _agrees_on_focus(context: Context[GamesCheck], comparison: Comparison) -> bool:
    focus, schedule = context.check.focus, context.schedule
    if not focus:
        return False
    if focus.if_failed and all(schedule.result(i).status != "failed" for i in focus.if_failed):
        return False
    is_counted = schedule.shared(Dialogues).is_counted_elsewhere(focus.value)
    return comparison.agrees_on(focus.value, not is_counted)


def _shorten(context: Context[GamesCheck], fault: Finding) -> Finding:
    """Cut out whatever inputs the same fault can do without: examples are not minimal."""
    if not context.may_shrink or len(fault.inputs) <= 5:
        return fault
    dialogues = context.schedule.shared(Dialogues)
    tries = _CUTS
    for width in (3, 1):
        start = len(fault.inputs) - 1 - width
        while start > 0 and tries:
            tries -= 1
            # The reference may refuse the result, which was no game.
            with suppress(InputError, NotFrozen, OutOfPatience):
                attempt = dialogues.play(fault.inputs[:start] + fault.inputs[start + width :])
                if not attempt.agrees and _nature(
                    other := attempt.fault(dialogues.questions)
                ) == _nature(fault):
                    fault = other
            start = min(start - 1, len(fault.inputs) - 1 - width)
    return fault


def _nature(fault: Finding) -> object:
    return fault.summary.key, fault.cause, fault.expected, fault.got


def wording_faults(context: Context[Check]) -> Faults:
    dialogues, checks = context.schedule.shared(Dialogues), context.exercise.spec.checks
    for check in checks:
        if isinstance(check, TranscriptsCheck | GamesCheck):
            context.schedule.result(check.id)
    found: list[Finding] | None = None
    if any(isinstance(check, RunsCheck) and not check.disabled for check in checks):
        from graders.checks.runs.checks import rewordings

        found = rewordings(context.schedule)
    if not dialogues.agreeing and found is None:
        raise Skipped(Finding(summary=say("dialogue.no-wording")))
    differences: dict[str, Finding] = {}
    for comparison in dialogues.agreeing:
        for step in comparison.reworded:
            key = comparison.wording_key(step)
            if key not in differences or step < len(differences[key].inputs):
                differences[key] = comparison.wording(step)
    if found := [*differences.values(), *(found or ())]:
        first, *others = sorted(found, key=lambda finding: len(finding.inputs))
        lines = {
            squash("".join(filter(str.isalpha, line))): line
            for line in map(_first_marked, [first, *others])
        }
        notes = [say("dialogue.also-reworded", line=line) for line in [*lines.values()][1:] if line]
        yield Fault("wording", lambda: structs.replace(first, notes=notes[:_MAX_WORDING_NOTES]))


def _first_marked(finding: Finding) -> str:
    step = finding.dialogue[-1]
    marked = (line.printed for line in (*step.expected, *step.obtained) if line.marked)
    return evidence.last_line(next(marked, ""))
