"""Learns the prompts between one result and the next, and the answers that leave."""

from collections.abc import Callable, Sequence

from graders.running.dialogue import Dialogue, Prompt
from graders.toolkit.answers import ways_to_leave
from graders.toolkit.bets.game import Bet, is_amount
from graders.toolkit.bets.player import STAKE, Played, Player
from graders.toolkit.explorer import Explorer, Path, first_difference, without_needless

_MAX_REFUSALS = 8


def learn_to_go_on(player: Player, outcomes: Sequence[Bet]) -> None:
    """A program may ask different things after each kind of result."""
    for bet in outcomes:
        played = player.play(bet)
        if played.run.is_waiting and not player.script.lookup(played.run.prompts[-1]):
            _Interval(player, bet, played).learn()
            player.forget()
    _learn_to_decline(player, outcomes[0])


def _learn_to_decline(player: Player, bet: Bet) -> None:
    """The way out may be a question asked before every round, or a word in place of a bet."""
    played = player.play(bet)
    told = [word for prompt in played.run.prompts for word in ways_to_leave(prompt)]

    def options(_: Path, prompt: Prompt) -> list[str]:
        if player.is_about_a_bet(prompt):
            return [word for word in dict.fromkeys(told) if word != "0"][:_MAX_REFUSALS]
        return player.scout.choices(prompt)[:_MAX_REFUSALS]

    explorer = Explorer(lambda path: player.scout.run(path, bet.draw), options)
    for prompt in played.run.prompts[min(played.results, default=0) :]:
        typed = tuple(played.run.inputs[: prompt.step])
        if not player.ways_out.steps and (way_out := explorer.way_out(typed)):
            player.ways_out.steps.append((prompt, way_out[prompt.step]))


def asked_once(player: Player, bet: Bet) -> list[str]:
    """The parts of a bet that a second round does without. The player then stops before it."""
    twice = player.play(bet, bet)
    if len(twice.results) != 1:
        return []
    later = twice.run.prompts[twice.results[0] :]
    spins = player.scout.wheel.steps(twice.run)
    missing = [part for part in player.parts if part not in "".join(map(player.wants, later))]
    if not missing or len(spins) < 2 + player.spins_early:
        return []
    player.last_prompt = next(filter(player.is_about_a_bet, later), twice.run.prompts[spins[1] - 1])
    player.forget()
    return missing


class _Interval:
    """Starts at the first unknown prompt after a result."""

    def __init__(self, player: Player, bet: Bet, played: Played) -> None:
        self.player, self.scout, self.bet = player, player.scout, bet
        self.start, self.asked = tuple(played.run.inputs), played.run.prompts[-1]
        self.result_at = min([*played.results, len(self.start)])

    def learn(self) -> None:
        explorer = Explorer(self._run, self._options, is_amount)
        steps = [(*self.start, answer) for answer in self._options(self.start, self.asked)]
        # A direct way on is better than one through a menu, which may start a new game.
        path = next((step for step in steps if self._asks(step, self.player.parts[0])), None)
        path = path or explorer.search(self.start, self._is_next_round)
        if path and len(self._unasked(path)) > sum(map(is_amount, path[len(self.start) :])):
            # That way may keep the last number or stake, where another asks for both.
            anew = explorer.search(path, self._asks_everything)
            path = anew or explorer.search(self.start, self._asks_everything) or path
        if path:
            path = self.start + without_needless(path[len(self.start) :], self._leading_as(path))
        if way_out := explorer.way_out(self.start):
            self.player.ways_out.steps.append((self.asked, way_out[len(self.start)]))
        if path:
            self._adopt(path)

    def _leading_as(self, path: Path) -> Callable[[Path], bool]:
        def leads_there(answers: Path) -> bool:
            run, longer = self._run((*self.start, *answers)), self._run(path)
            is_same = run.sites[-1:] == longer.sites[-1:] and len(run.draws) == len(longer.draws)
            asks_the_same = self._unasked(tuple(run.inputs)) == self._unasked(path)
            return bool(answers) and run.is_waiting and is_same and asks_the_same

        return leads_there

    def _run(self, path: Path, shift: int = 0) -> Dialogue:
        """`shift` changes the next round's draw."""
        draw = self.bet.draw
        return self.scout.run(path, draw + shift, len(self.start) + 1, draw)

    def _options(self, _: Path, prompt: Prompt) -> list[str]:
        known = [self.player.fill(one, self.bet) for one in self.player.script.lookup(prompt)]
        return known or self.scout.choices(prompt)

    def _asks(self, path: Path, part: str) -> bool:
        run = self._run(path)
        return run.is_waiting and part in self.player.wants(run.prompts[-1])

    def _is_next_round(self, path: Path, run: Dialogue) -> bool:
        if self._asks(path, STAKE):
            return True
        spun = len(path) > len(self.start) and len(path) in self.scout.wheel.steps(run)
        return spun and first_difference(run, self._run(path, shift=1)) == len(path)

    def _asks_everything(self, path: Path, run: Dialogue) -> bool:
        """Within one round: a program may offer to keep the last number, round after round."""
        spins = self.scout.wheel.steps(run)
        is_one_round = sum(step > len(self.start) for step in spins) <= self.player.spins_early
        return run.is_waiting and is_one_round and not self._unasked(path)

    def _unasked(self, path: Path) -> list[str]:
        prompts = self._run(path).prompts[self.result_at : len(path) + 1]
        asked = "".join(map(self.player.wants, prompts))
        return [part for part in self.player.parts if part not in asked]

    def _adopt(self, path: Path) -> None:
        """A part of the bet that no known prompt asked for is asked here, in other words."""
        script, missing = self.player.script, self._unasked(path)
        for prompt in self._run(path).prompts[len(self.start) : len(path)]:
            if not script.lookup(prompt):
                answer = path[prompt.step]
                template = missing.pop(0) if missing and is_amount(answer) else answer
                script.steps.append((prompt, template))
