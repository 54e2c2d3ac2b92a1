"""Turns a player's plan into what they would type. The reference says what comes back."""

import runpy
from collections.abc import Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from graders import Game

PAIR, SEQUENCE, SAME_SUIT = BETS = (1, 2, 3)
RULES = {PAIR: "estUnePaire", SEQUENCE: "estUneSequence", SAME_SUIT: "sontMemeCouleur"}
ALL_IN = -1
MONEY, STAKE = 100, 20
"""An ordinary round, far from any bound that a program may get wrong."""
_DECK = runpy.run_path(str(Path(__file__).parents[2] / "student_template/pari/jeu_de_cartes.py"))


class Round(NamedTuple):
    bet: int = SAME_SUIT
    stake: int = STAKE
    bad_answers: Sequence[str] = ()
    bad_bets: Sequence[int] = ()
    bad_stakes: Sequence[int] = ()
    """Below 0 as they are; otherwise how far above the player's money."""


def draws(seed: int, rounds: int) -> list[tuple[int, int]]:
    _DECK["initialiserJeuDeCarte"](seed)
    return [divmod(_DECK["pigerDeuxCartes"](), 100) for _ in range(rounds)]


def pays(bet: int, cards: tuple[int, int]) -> int:
    (suit, rank), (other_suit, other_rank) = (divmod(card, 13) for card in cards)
    if bet == PAIR:
        return 4 * (rank == other_rank)
    if bet == SEQUENCE:
        return 2 * ((rank - other_rank) % 13 in (1, 12))
    return int(suit == other_suit)


@cache
def seed_where(bet: int | None, start: int = 0, at: int = 1) -> int:
    """The first seed from `start` on whose round `at` wins this bet, or (None) no bet at all."""

    def fits(seed: int) -> bool:
        cards = draws(seed, at)[-1]
        return bool(pays(bet, cards)) if bet else not any(pays(other, cards) for other in BETS)

    return next(filter(fits, count(start)))


LOSING = seed_where(None)


def game(
    seed: int,
    amount: int,
    rounds: Sequence[Round],
    *,
    bad_amounts: Sequence[int] = (),
    leaves: bool = False,
) -> Game:
    """Unless the player leaves, the game stops at a question, and its ending is not judged."""
    typed: list[object] = [seed, *bad_amounts, amount]
    relies_on = []
    for plan, cards in zip(rounds, draws(seed, len(rounds)), strict=True):
        stake = amount if plan.stake == ALL_IN else min(plan.stake, amount)
        bad_stakes = [bad if bad < 0 else amount + bad for bad in plan.bad_stakes]
        typed += [*plan.bad_answers, "o", *plan.bad_bets, plan.bet, *bad_stakes, stake]
        relies_on.append((len(typed), RULES[plan.bet], cards))
        amount += stake * (pays(plan.bet, cards) - 1)
        if not amount:
            return Game(typed, relies_on)
    return Game([*typed, "n"] if leaves else typed, relies_on)
