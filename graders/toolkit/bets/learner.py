"""Works out, by changing one answer at a time, what each prompt of a program wants."""

import re
from collections.abc import Sequence
from dataclasses import replace

from graders.running.dialogue import Dialogue
from graders.toolkit.bets.game import PAIRS, Bet, NotUnderstood, is_amount
from graders.toolkit.bets.gauge import Gauge
from graders.toolkit.bets.player import KIND, NUMBER, STAKE, Player
from graders.toolkit.bets.scout import Scout
from graders.toolkit.explorer import Path, first_difference
from graders.toolkit.numbers import Place, trends
from graders.toolkit.script import Script

Slot = tuple[int, int]
"""A step, and which of the numbers typed there: one line may take a number and a stake."""


class Learner:
    def __init__(self, scout: Scout, first_round: Path) -> None:
        self.scout, self.game, self.path = scout, scout.game, first_round
        self.gauge = Gauge(scout, first_round)
        scout.wheel = self.gauge.wheel
        self.prompts = self._run(first_round).prompts
        self.slots = [
            (step, part)
            for step, answer in enumerate(first_round)
            for part in range(2 if answer in PAIRS else is_amount(answer))
        ]
        self.start: int | None = None

    def learn(self) -> Player:
        stake = self._find_stake()
        number = self._find_number(stake)
        self._fund(stake, number)
        self.stake = self._value(stake)
        self.number = self._value(number) if number else self.game.number
        templates = list(self._with({stake: STAKE, **({number: NUMBER} if number else {})}))
        kinds: Sequence[str] = ()
        for step, answer in enumerate(self.path):
            if words := self.game.kinds(answer, self.prompts[step]):
                templates[step], kinds = KIND, words
        script = Script(list(zip(self.prompts, templates, strict=False)))
        spins_early = not number or self._is_spun_before(max(stake[0], number[0]) + 1)
        player = Player(self.scout, script, kinds, spins_early)
        if number and not self.gauge.place:
            self._find_hidden_offset(player)
        return player

    def _is_spun_before(self, step: int) -> bool:
        runs = (self.scout.run(self.path, self.game.losing, step, p) for p in self._pockets())
        return len({(*run.outputs[step:], run.is_broken) for run in runs}) > 1

    def _pockets(self) -> list[int]:
        typed = (value for value in map(self._value, self.slots) if value < self.game.pockets.stop)
        return [self.game.losing, self.game.winning, *typed]

    def _run(self, path: Path) -> Dialogue:
        return self.scout.run(path, self.game.losing)

    def _value(self, slot: Slot) -> int:
        return int(re.findall(r"\d+", self.path[slot[0]])[slot[1]])

    def _with(self, changes: dict[Slot, object]) -> Path:
        pieces = [re.split(r"(\d+)", answer) for answer in self.path]
        for (step, part), value in changes.items():
            pieces[step][1 + 2 * part] = str(value)
        return tuple(map("".join, pieces))

    def _accepts(self, path: Path) -> bool:
        """The same prompts lead to a result, which the draw decides."""
        run = self._run(path)
        asked = zip(run.prompts[: len(path)], self.prompts, strict=False)
        if len(run.prompts) < len(path) or any(one.site != usual.site for one, usual in asked):
            return False
        others = (self.scout.run(path, pocket) for pocket in self._pockets()[1:])
        return any(first_difference(run, other) is not None for other in others)

    def _result(self, path: Path, pocket: int) -> str:
        return self.scout.run(path, pocket).outputs[-1]

    def _slopes(self, slot: Slot, pocket: int) -> dict[Place, float]:
        """How the numbers printed with the result move when this answer does."""
        value = self._value(slot)
        for other in (value - 2, value + 2, value + 10, value // 2):
            if other not in (0, pocket) and self._accepts(changed := self._with({slot: other})):
                first, second = (self._result(path, pocket) for path in (self.path, changed))
                return {t.place: t.slope for t in trends((value, first), (other, second))}
        return {}

    def _find_stake(self) -> Slot:
        """An echo and a starting balance move one for one; only a stake moves otherwise."""
        for pocket in self._pockets():
            moving = [
                s
                for s in self.slots
                if set(self._slopes(s, pocket).values()) - {0, 1} and self._value(s) != pocket
            ]
            if len(moving) == 1:
                return moving[0]
        # Nothing shows yet: the stake is the last amount that is not the number.
        rest = [slot for slot in self.slots if not self._decides_outcome(slot)]
        # A faulty rule for the outcome may look at the stake too.
        rest = rest or [slot for slot in self.slots if not self._can_be_hit(slot)]
        if len(rest) == len(self.slots):
            rest = [s for s in rest if not self.game.asks_number(self.prompts[s[0]])]
        if not rest or len(rest) == len(self.slots):
            raise NotUnderstood("no-stake", self._run(self.path))
        return rest[-1]

    def _decides_outcome(self, slot: Slot) -> bool:
        """Changing this answer's parity, or making it the draw, changes more than an echo."""
        value = self._value(slot)
        odd, losing = self._with({slot: value + 1}), self.game.losing
        if value >= self.game.pockets[-1] or not self._accepts(odd):
            return False
        return self._shape(odd, losing) != self._shape(self.path, losing) or self._can_be_hit(slot)

    def _can_be_hit(self, slot: Slot) -> bool:
        value = self._value(slot)
        return self._shape(self._with({slot: value + 2}), value) != self._shape(self.path, value)

    def _shape(self, path: Path, pocket: int) -> str:
        return self.game.shape(self._result(path, pocket))

    def _find_number(self, stake: Slot) -> Slot | None:
        def is_likely(slot: Slot) -> tuple[bool, ...]:
            is_bounded = not self._accepts(self._with({slot: 10 * self.game.pockets.stop}))
            is_named = self.game.asks_number(self.prompts[slot[0]])
            return self._decides_outcome(slot), is_bounded, is_named

        numeric = [s for s in self.slots if s != stake and not self._is_start(s, stake)]
        numeric = [
            s for s in numeric if any(is_likely(s)) or not self._accepts(self._with({s: "x"}))
        ]
        if numeric:
            return max(reversed(numeric), key=is_likely)
        if len(self.scout.wheel.steps(self._run(self.path))) < 2:
            raise NotUnderstood("no-number", self._run(self.path))
        return None

    def _is_start(self, slot: Slot, stake: Slot) -> bool:
        """Some number moves one for one with a starting balance, and with the stake too."""
        return any(
            slope == 1 and self._slopes(stake, pocket).get(place)
            for pocket in (self.game.losing, self.game.winning)
            for place, slope in self._slopes(slot, pocket).items()
        )

    def _fund(self, stake: Slot, number: Slot | None) -> None:
        """Start with plenty where the program asks, and bet little."""
        wishes = {stake: (10, 4), number: (self.game.number,)}
        for slot in self.slots:
            paths = (self._with({slot: wish}) for wish in wishes.get(slot, (1000, 100)))
            self.path = next(filter(self._accepts, paths), self.path)
            if slot not in (stake, number) and self._is_start(slot, stake):
                self.start = self._value(slot)

    def _find_hidden_offset(self, player: Player) -> None:
        """With no pocket shown, the one draw that pays differently is the player's number."""
        number = self.number + 8
        texts = {
            shift: player.play(Bet(number, self.stake, number + shift)).aftermath
            for shift in range(-3, 4)
        }
        unique = [s for s in (-1, 0, 1) if texts[s] != texts[s + 2] == texts[s - 2]]
        if unique in ([-1], [1]):
            self.scout.wheel = replace(self.scout.wheel, offset=-unique[0])
            player.forget()
