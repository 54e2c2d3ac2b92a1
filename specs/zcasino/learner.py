"""Works out, by changing one answer at a time, what each prompt of a program wants."""

import re
from dataclasses import replace

from graders import Dialogue, Trial
from graders.toolkit import Gauge, Path, Script, first_difference, question, trends

from .answers import ASKS_NUMBER, is_amount, is_pair
from .player import COLOUR, NUMBER, STAKE, Bet, Player, colour_words, shape
from .scout import LOSING, WINNING, Scout
from .unplayable import give_up

START = "1000"


class Learner:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.scout = trial, trial.once(Scout)
        found = self.scout.first_round or give_up(trial, self.scout)
        self.gauge = Gauge(trial, found, self.scout.wheel, (LOSING, LOSING - 6, WINNING))
        self.wheel = self.gauge.wheel
        self.prompts = self._run(found).prompts
        # A line that takes a number and a stake is two slots, each of which can vary.
        self.slots = [
            (step, part)
            for step, answer in enumerate(found)
            for part in range(2 if is_pair(answer) else is_amount(answer))
        ]
        self.path = found
        self.start: int | None = None

    def learn(self) -> Player:
        stake = self._find_stake()
        number = self._find_number(stake)
        self._fund(stake, number)
        self.stake, self.number = self._value(stake), self._value(number) if number else 12
        templates = list(self._with({stake: STAKE, **({number: NUMBER} if number else {})}))
        colours = None
        for step, answer in enumerate(self.path):
            if words := colour_words(answer, self.prompts[step]):
                templates[step], colours = COLOUR, words
        script = Script(list(zip(self.prompts, templates, strict=False)))
        placed = max(stake[0], number[0] if number else 0) + 1
        # The results when only the draws made before the bet is placed change.
        early = (self.scout.run(self.path, self.wheel, LOSING, placed, p) for p in self._pockets())
        spins_early = not number or len({(*r.outputs[placed:], r.is_broken) for r in early}) > 1
        player = Player(self.trial, script, self.wheel, spins_early)
        player.colours = colours or player.colours
        if number:
            self._find_hidden_offset(player)
        return player

    def _pockets(self) -> list[int]:
        return [
            LOSING,
            WINNING,
            *(self._value(slot) for slot in self.slots if self._value(slot) < 50),
        ]

    def _run(self, path: Path, pocket: int = LOSING) -> Dialogue:
        return self.scout.run(path, self.wheel, pocket)

    def _value(self, slot: tuple[int, int]) -> int:
        return int(re.findall(r"\d+", self.path[slot[0]])[slot[1]])

    def _with(self, changes: dict[tuple[int, int], object]) -> Path:
        pieces = [re.split(r"(\d+)", answer) for answer in self.path]
        for (step, part), value in changes.items():
            pieces[step][1 + 2 * part] = str(value)
        return tuple(map("".join, pieces))

    def _accepts(self, path: Path) -> bool:
        """The same prompts lead to a result, which the draw decides."""
        run = self._run(path)
        sites = [
            [prompt.site for prompt in prompts[: len(path)]]
            for prompts in (run.prompts, self.prompts)
        ]
        others = (self._run(path, pocket) for pocket in self._pockets()[1:])
        return sites[0] == sites[1] and any(
            first_difference(run, other) is not None for other in others
        )

    def _slopes(self, slot: tuple[int, int], pocket: int) -> dict[tuple[str, int], float]:
        """How the numbers printed with the result move when this answer does."""
        value = self._value(slot)
        for other in (value - 2, value + 2, value + 10, value // 2):
            if other not in (0, pocket) and self._accepts(changed := self._with({slot: other})):
                first, second = (self._run(p, pocket).outputs[-1] for p in (self.path, changed))
                return {t.place: t.slope for t in trends((value, first), (other, second))}
        return {}

    def _find_stake(self) -> tuple[int, int]:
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
        # A faulty colour rule may look at the stake too.
        rest = rest or [slot for slot in self.slots if not self._can_be_hit(slot)]
        if len(rest) == len(self.slots):
            rest = [s for s in rest if not ASKS_NUMBER.search(question(self.prompts[s[0]]))]
        if not rest or len(rest) == len(self.slots):
            self.trial.undecided(self.trial.say("no-stake"), self._run(self.path))
        return rest[-1]

    def _decides_outcome(self, slot: tuple[int, int]) -> bool:
        """Changing this answer's parity, or making it the draw, changes more than an echo."""
        value = self._value(slot)
        if value >= 49 or not self._accepts(odd := self._with({slot: value + 1})):
            return False
        return self._shape(odd, LOSING) != self._shape(self.path, LOSING) or self._can_be_hit(slot)

    def _can_be_hit(self, slot: tuple[int, int]) -> bool:
        value = self._value(slot)
        return self._shape(self._with({slot: value + 2}), value) != self._shape(self.path, value)

    def _shape(self, path: Path, pocket: int) -> str:
        return shape(self._run(path, pocket).outputs[-1])

    def _find_number(self, stake: tuple[int, int]) -> tuple[int, int] | None:
        others = [slot for slot in self.slots if slot != stake]

        def is_likely(slot: tuple[int, int]) -> tuple[bool, ...]:
            named = bool(ASKS_NUMBER.search(question(self.prompts[slot[0]])))
            return self._decides_outcome(slot), not self._accepts(self._with({slot: 500})), named

        numeric = [s for s in others if not self._is_start(s, stake)]
        numeric = [
            s for s in numeric if any(is_likely(s)) or not self._accepts(self._with({s: "x"}))
        ]
        if numeric:
            return max(reversed(numeric), key=is_likely)
        spins = [draw for draw in self._run(self.path).draws if self.wheel.spins(draw)]
        if len({draw.step for draw in spins}) < 2:
            self.trial.undecided(self.trial.say("no-number"), self._run(self.path))
        return None

    def _is_start(self, slot: tuple[int, int], stake: tuple[int, int]) -> bool:
        """Some number moves one for one with a starting balance, and with the stake too."""
        return any(
            slope == 1 and self._slopes(stake, pocket).get(place)
            for pocket in (LOSING, WINNING)
            for place, slope in self._slopes(slot, pocket).items()
        )

    def _fund(self, stake: tuple[int, int], number: tuple[int, int] | None) -> None:
        """Start with plenty where the program asks, and bet little."""
        for slot in self.slots:
            wishes = {stake: ("10", "4"), number: ("12",)}.get(slot, (START, "100"))
            if accepted := next(
                filter(self._accepts, (self._with({slot: w}) for w in wishes)), None
            ):
                self.path = accepted
            if slot not in (stake, number) and self._is_start(slot, stake):
                self.start = self._value(slot)

    def _find_hidden_offset(self, player: Player) -> None:
        """With no pocket shown, the one draw that pays differently is the player's number."""
        if self.gauge.place:
            return
        number = self.number + 8
        texts = {
            shift: player.play(Bet(number, self.stake, number + shift)).aftermath
            for shift in range(-3, 4)
        }
        unique = [s for s in (-1, 0, 1) if texts[s] != texts[s + 2] == texts[s - 2]]
        if unique in ([-1], [1]):
            self.wheel = player.wheel = replace(self.wheel, offset=-unique[0])
            player.forget()
