"""Plays bets through a program's dialogue, once we know what its prompts want."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from graders.running.dialogue import Dialogue, Draw, Prompt
from graders.toolkit.answers import asks_to_confirm, guesses, offered
from graders.toolkit.bets.game import Bet
from graders.toolkit.bets.scout import Scout
from graders.toolkit.numbers import numbers_in
from graders.toolkit.script import Script

NUMBER, STAKE, KIND = "{number}", "{stake}", "{kind}"
_MAX_PROMPTS_PER_ROUND = 14
_MAX_RARE_QUESTIONS, _MAX_GUESSES = 3, 10
Asides = tuple[tuple[Prompt, str], ...]
"""Answers to questions that ordinary rounds do not ask."""


class Played(NamedTuple):
    run: Dialogue
    results: list[int]
    """For each round that was played, the step at which its result is printed."""
    refused: bool
    is_mid_bet: bool = False
    """It stopped between the first part of a bet and the spin."""

    @property
    def opening(self) -> str:
        """What the program printed before the first result."""
        return "\n".join(self.run.outputs[: min(self.results, default=None)])

    @property
    def aftermath(self) -> str:
        """What the program printed from the last result on."""
        return "\n".join(self.run.outputs[self.results[-1] :]) if self.results else ""

    def line_showing(self, value: float | None) -> str:
        """The last line of the aftermath that holds this number."""
        lines = reversed(self.aftermath[-5000:].split("\n"))
        return next((line for line in lines if value in [n.value for n in numbers_in(line)]), "")


class Player:
    def __init__(
        self, scout: Scout, script: Script, kinds: Sequence[str], spins_early: bool
    ) -> None:
        self.scout, self.script, self._kinds, self.spins_early = scout, script, kinds, spins_early
        self.ways_out = Script()
        self.parts = [p for _, a in script.steps for p in re.findall(r"\{(?:number|stake)\}", a)]
        self._played: dict[object, Played] = {}
        self.last_prompt: Prompt | None = None
        """Where to stop, in a program whose next round would not ask for the whole bet."""

    def wants(self, prompt: Prompt) -> str:
        """Holds NUMBER or STAKE if the prompt is known to ask for it."""
        return "".join(self.script.lookup(prompt))

    def is_about_a_bet(self, prompt: Prompt) -> bool:
        return any(part in self.wants(prompt) for part in self.parts)

    def fill(self, template: str, bet: Bet) -> str:
        if template == KIND:
            return self._kinds[bet.number % len(self._kinds)]
        return template.replace(NUMBER, str(bet.number)).replace(STAKE, str(bet.stake))

    def is_played(self, *bets: Bet, insists: bool = True) -> bool:
        """The draw decides what follows the last bet, as it would not after a refusal."""
        *earlier, bet = bets
        results = set()
        for draw in (bet.draw, bet.draw - 1, bet.number):
            played = (self.insist if insists else self.play)(*earlier, bet._replace(draw=draw))
            if len(played.results) == len(bets):
                results.add((played.aftermath, played.run.is_broken))
            if len(results) > 1:
                return True
        return False

    def other_stake(self, bet: Bet) -> int | None:
        """One that is played too, to compare with."""
        stake = int(bet.stake)
        others = (other for other in (stake + 4, stake * 2, stake - 2, stake // 2) if other > 0)
        return next((other for other in others if self.is_played(bet._replace(stake=other))), None)

    def insist(self, *bets: Bet, leave: bool = False) -> Played:
        """Plays them all if it can, past any rare question, such as "All in, are you sure?"."""
        asides: Asides = ()
        played = self.play(*bets)
        for _ in range(_MAX_RARE_QUESTIONS):
            run = played.run
            if len(played.results) == len(bets) or not run.is_waiting:
                break
            if self.script.lookup(prompt := run.prompts[-1]):
                break
            # In the middle of a bet, a question is most often a refusal, which wants a number.
            if played.is_mid_bet and not asks_to_confirm(prompt):
                break
            answers = [
                answer
                for answer in guesses(prompt, "100", want="choice")
                if not (played.is_mid_bet and answer[:1].isdigit()) or answer in offered(prompt)
            ]
            tries = [(*asides, (prompt, answer)) for answer in answers[:_MAX_GUESSES]]
            asides = max(tries, key=lambda tried: _progress(self.play(*bets, asides=tried)))
            if _progress(further := self.play(*bets, asides=asides)) <= _progress(played):
                break
            played = further
        return self.play(*bets, leave=True, asides=asides) if leave else played

    def play(
        self, *bets: Bet, leave: bool = False, retry: Bet | None = None, asides: Asides = ()
    ) -> Played:
        """After the bets, go on to the next stake, or leave. `retry` follows a refusal."""
        key = bets, leave, retry, asides
        if key not in self._played:
            sitting = _Sitting(self, list(bets), leave, retry, Script(list(asides)))
            self._played[key] = sitting.play()
        return self._played[key]

    def forget(self) -> None:
        """Earlier games would go differently, now that more is known."""
        self._played.clear()


def _progress(played: Played) -> tuple[int, bool, int]:
    sites = {prompt.site for prompt in played.run.prompts}
    return len(played.results), not played.refused, len(sites)


class _Sitting:
    def __init__(
        self, player: Player, bets: list[Bet], leave: bool, retry: Bet | None, asides: Script
    ) -> None:
        self.player, self.bets, self.leave, self.retry = player, bets, leave, retry
        self.asides = asides
        self.results: list[int] = []
        self.typed: set[str] = set()
        self.visits: Counter[object] = Counter()
        self.placed_at: int | None = None
        self.has_spun = self.refused = False
        self.last_template = ""

    def play(self) -> Played:
        run = self.player.scout.trial.converse(self.answer, self.draw)
        is_settled = self.has_spun or (self.player.spins_early and not self.refused)
        if self.placed_at is not None and len(self.results) < len(self.bets) and is_settled:
            self.results.append(self.placed_at)
        return Played(run, self.results, self.refused, bool(self.typed) and not self.has_spun)

    def bet(self, ahead: int = 0) -> Bet:
        position, game = len(self.results) + ahead, self.player.scout.game
        is_planned = position < len(self.bets)
        return self.bets[position] if is_planned else Bet(game.number, 0, game.losing)

    def draw(self, draw: Draw) -> float:
        wheel, placed = self.player.scout.wheel, self.placed_at is not None
        self.has_spun |= placed and wheel.spins(draw)
        if NUMBER not in self.player.parts:
            # The program picks the player's number itself, after spinning.
            first = wheel.spins(draw) and ("spun", draw.step) not in self.visits
            self.visits["spun", draw.step] += wheel.spins(draw)
            if placed and first:
                return wheel.force(draw, self.bet().number)
        return wheel.force(draw, self.bet(placed and self.player.spins_early).draw)

    def answer(self, prompt: Prompt) -> str | None:
        if prompt.step > _MAX_PROMPTS_PER_ROUND * (len(self.bets) + 1):
            return None
        template = self._template(prompt)
        if template is None:
            return None
        parts = {part for part in (NUMBER, STAKE) if part in template}
        if parts & self.typed and not self._next_round(parts):
            self.refused = True
            if not self.retry:
                return None
            self.bets[len(self.results) :], self.retry = [self.retry], None
            self.typed -= {STAKE, *parts}
            self.placed_at = None
        if STAKE in parts and len(self.results) >= len(self.bets) + self.leave:
            return None
        self.typed |= parts
        self.last_template = template
        if parts and self.typed == set(self.player.parts):
            self.placed_at, self.has_spun = prompt.step + 1, False
        return self.player.fill(template, self.bet())

    def _template(self, prompt: Prompt) -> str | None:
        is_done = len(self.results) + (self.placed_at is not None) >= len(self.bets)
        if self.leave and is_done and (way_out := self.player.ways_out.lookup(prompt)):
            return way_out[0]
        last = self.player.last_prompt
        if last and last.site == prompt.site and self.placed_at is not None:
            return None
        known = self.player.script.lookup(prompt) or self.asides.lookup(prompt)
        if known:
            self.visits[prompt.site] += 1
            return known[(self.visits[prompt.site] - 1) % len(known)]
        # An unknown prompt straight after a bad stake asks for it again.
        return self.last_template if self.retry and STAKE in self.last_template else None

    def _next_round(self, parts: set[str]) -> bool:
        early = self.player.spins_early and self.player.parts[0] in parts
        if self.placed_at is None or not (self.has_spun or early):
            return False
        if len(self.results) < len(self.bets):
            self.results.append(self.placed_at)
        else:
            self.leave = False
        self.typed, self.placed_at, self.has_spun = set(), None, False
        return True
