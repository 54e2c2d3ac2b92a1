"""What the player holds after some bets: shown then, shown later, or found by experiment."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, partial

from graders.toolkit.bets.balance import Balance, moving_balance, stuck_balance
from graders.toolkit.bets.game import Bet
from graders.toolkit.bets.player import STAKE, Played, Player
from graders.toolkit.numbers import numbers_in

HUGE = 10_000_000
"""More than any starting balance."""


class Purse:
    """No balance was found."""

    start: float | None = None
    is_seen = False
    """Whether the balance is printed at all."""
    _leaves = False

    def __init__(self, player: Player, outcomes: Sequence[Bet]) -> None:
        self.player, self.outcomes = player, outcomes
        self._rates = player.scout.game.rates

    def play(self, *bets: Bet, retry: Bet | None = None) -> Played:
        """As far as the balance that follows the last bet."""
        if retry:
            return self.player.play(*bets, leave=self._leaves, retry=retry)
        return self.player.insist(*bets, leave=self._leaves)

    def shown(self, played: Played) -> float | None:
        """What is printed as the balance after the last round."""
        return None

    def after(self, *bets: Bet) -> float | None:
        return None


class ShownPurse(Purse):
    is_seen = True

    def __init__(
        self, player: Player, outcomes: Sequence[Bet], balance: Balance, leaves: bool = False
    ) -> None:
        """`leaves`: the balance is only shown to a player who tries to leave."""
        super().__init__(player, outcomes)
        self.start, self._balance, self._leaves = balance.start, balance, leaves

    def shown(self, played: Played) -> float | None:
        return self._balance.shown_in(played.aftermath)

    def after(self, *bets: Bet) -> float | None:
        shown = self._at_once(*bets)
        return self.next_round(*bets) if shown is None or self._is_late else shown

    def next_round(self, *bets: Bet) -> float | None:
        """From what one more round shows, less what that round does alone."""
        for probe in self.outcomes:
            if (alone := self._at_once(probe)) is not None:
                later = self._at_once(*bets, probe)
                return None if later is None else later - alone + self._balance.start
        return None

    def _at_once(self, *bets: Bet) -> float | None:
        played = self.play(*bets)
        return self.shown(played) if len(played.results) == len(bets) else None

    @cached_property
    def _is_late(self) -> bool:
        """The balance is printed before it is up to date, and is right a round later."""
        start = self._balance.start
        for bet in self.outcomes:
            rights = [start + rate * int(bet.stake) for rate in self._rates(bet)]
            if self._at_once(bet) not in (None, *rights) and self.next_round(bet) in rights:
                return True
        return False


class HiddenPurse(Purse):
    """A balance that is never printed is the most that the player can lose."""

    def __init__(self, player: Player, outcomes: Sequence[Bet], asked: int | None) -> None:
        super().__init__(player, outcomes)
        said = [number.value for number in numbers_in(player.play(outcomes[0]).opening)]
        said += [asked] if asked else []
        self._error = 0.0
        """Of a game that ends just above 0, or just below."""
        self.start = measured = self._measure((), [*map(int, said[-4:]), 100, 1000])
        if measured and measured not in said:
            self.start = next((sum_ for sum_ in said if abs(sum_ - measured) == 1), measured)
            self._error = measured - self.start

    def after(self, *bets: Bet) -> float | None:
        if self.start is None or not self._goes_on(*bets):
            return None
        likely = [sum(self._rates(bet)[pick] * int(bet.stake) for bet in bets) for pick in (0, -1)]
        return self._measure(
            bets, [int(self.start + self._error + change + 0.5) for change in likely]
        )

    def _measure(self, bets: tuple[Bet, ...], likely: list[int]) -> float | None:
        def staking(stake: int) -> tuple[Bet, ...]:
            return (*bets, self.outcomes[0]._replace(stake=stake))

        def is_too_much(stake: int) -> bool:
            return not self._goes_on(*staking(stake))

        if not is_too_much(HUGE):
            return None
        near = (stake for guess in likely for stake in (guess, guess + 1) if stake > 1)
        least = next((s for s in near if is_too_much(s) and not is_too_much(s - 1)), None)
        least = least or bisect_left(
            range(HUGE), True, int(self.outcomes[0].stake), key=is_too_much
        )
        # It either ruins the player, or is refused for being one more than they have.
        return least - (not self.player.is_played(*staking(least))) - self._error

    def _goes_on(self, *bets: Bet) -> bool:
        played = self.player.play(*bets)
        run = played.run
        is_whole = len(played.results) == len(bets) and not played.refused
        return is_whole and run.is_waiting and STAKE in self.player.wants(run.prompts[-1])


def find_purse(player: Player, outcomes: Sequence[Bet], usual: Bet, asked: int | None) -> Purse:
    """`asked` is the starting balance that was typed, if one was."""
    stake = int(usual.stake)
    if other := player.other_stake(usual):
        for leaves in (False, True):
            if found := moving_balance(partial(player.play, leave=leaves), outcomes, other):
                if asked is not None and abs(asked - found.start) <= stake:
                    found = found._replace(start=asked)
                return ShownPurse(player, outcomes, found, leaves)
        # A balance that is printed too soon only moves in the next round.
        if found := moving_balance(lambda bet: player.play(bet, usual), outcomes, other):
            return ShownPurse(player, outcomes, found)
    hidden = HiddenPurse(player, outcomes, asked)
    # A limit that stands still is a maximum stake.
    if hidden.start and any(hidden.after(bet) not in (None, hidden.start) for bet in outcomes):
        return hidden
    if found := stuck_balance(player.play, outcomes, player.scout.game.pockets.stop):
        return ShownPurse(player, outcomes, found)
    return Purse(player, outcomes)
