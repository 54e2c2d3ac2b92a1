"""Plays bets through a program's dialogue, once we know what its prompts want."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from graders import Dialogue, Draw, Prompt, Trial
from graders.toolkit import Script, question

from .answers import COLOURS
from .wheel import Wheel

NUMBER, STAKE, COLOUR = "{number}", "{stake}", "{colour}"
_MAX_PROMPTS_PER_ROUND = 14


class Bet(NamedTuple):
    number: int
    stake: int | str
    draw: int


class Played(NamedTuple):
    run: Dialogue
    results: list[int]
    """For each round that was played, the step at which its result is printed."""
    refused: bool

    @property
    def aftermath(self) -> str:
        """What the program printed from the last result on."""
        return "\n".join(self.run.outputs[self.results[-1] :]) if self.results else ""


class Player:
    def __init__(self, trial: Trial, script: Script, wheel: Wheel, spins_early: bool) -> None:
        self.trial, self.script, self.wheel, self.spins_early = trial, script, wheel, spins_early
        self.colours = ("noir", "rouge")
        self.ways_out = Script()
        self.parts = [p for _, a in script.steps for p in re.findall(r"\{(?:number|stake)\}", a)]
        self.play = cache(self._play)

    def wants(self, prompt: Prompt) -> str:
        """Holds NUMBER or STAKE if the prompt is known to ask for it."""
        return "".join(self.script.lookup(prompt))

    def fill(self, template: str, bet: Bet) -> str:
        values = {NUMBER: bet.number, STAKE: bet.stake, COLOUR: self.colours[bet.number % 2]}
        for part, value in values.items():
            template = template.replace(part, str(value))
        return template

    def _play(self, *bets: Bet, leave: bool = False, retry: Bet | None = None) -> Played:
        """After the bets, go on to the next stake, or leave. `retry` follows a refusal."""
        return _Sitting(self, list(bets), leave, retry).play()


class _Sitting:
    def __init__(self, player: Player, bets: list[Bet], leave: bool, retry: Bet | None) -> None:
        self.player, self.bets, self.leave, self.retry = player, bets, leave, retry
        self.results: list[int] = []
        self.typed: set[str] = set()
        self.visits: Counter[object] = Counter()
        self.placed_at: int | None = None
        self.has_spun = self.refused = False
        self.last_template = ""

    def play(self) -> Played:
        run = self.player.trial.converse(self.answer, self.draw)
        is_settled = self.has_spun or (self.player.spins_early and not self.refused)
        if self.placed_at is not None and len(self.results) < len(self.bets) and is_settled:
            self.results.append(self.placed_at)
        return Played(run, self.results, self.refused)

    def bet(self, ahead: int = 0) -> Bet:
        position = len(self.results) + ahead
        if position < len(self.bets):
            return self.bets[position]
        return Bet(12, 0, 35)

    def draw(self, draw: Draw) -> float:
        wheel, placed = self.player.wheel, self.placed_at is not None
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
        known = self.player.script.lookup(prompt)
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


def colour_words(answer: str, prompt: Prompt) -> tuple[str, str] | None:
    """The words for even and odd, if this prompt asks for a colour."""
    if re.search(r"couleur|colou?r|rouge|impair", question(prompt)):
        return next((pair for pair in COLOURS.items() if answer in pair), None)
    return None
