"""Injected decks reach each rare event on purpose. Only some checks look at the order of cards."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from graders import Game, Games, Trial, agree, make, read, wanted

SUITS = ["coeur", "carreau", "trefle", "pique"]
PILES = ("tas1.*.valeur", "tas2.*.valeur")
PILES_IN_FULL = (*PILES, "tas1.*.couleur", "tas2.*.couleur")
Pair = tuple[int, int]

values = st.integers(2, 14)
duels = st.tuples(values, values).filter(lambda pair: pair[0] != pair[1])
pairs = st.tuples(values, values)
rests = st.lists(pairs, max_size=2)
# A tie, then the two cards laid face down.
wars = st.tuples(values, pairs).map(lambda war: [(war[0], war[0]), war[1]])


def _dealt(trial: Trial, deck: Sequence[int]) -> Any:
    seen: Counter[int] = Counter()
    cards = []
    for value in deck:
        cards.append(make("Carte", value, SUITS[seen[value] % 4]))
        seen[value] += 1
    theirs = cards
    if trial.check.id != "rule.deal" and trial.result("rule.deal").status == "failed":
        theirs = [cards[place] for place in _stacking(trial, len(cards))]
    return trial.load_both().Partie(cards, theirs=[theirs])


def _stacking(trial: Trial, size: int) -> list[int]:
    """The order in which a wrong deal gives the right piles, so that it is counted only once."""
    game = trial.load().Partie([make("Carte", 2 + n % 13, SUITS[n // 13]) for n in range(size)])
    names = [(2 + n % 13, SUITS[n // 13]) for n in range(size)]
    piles = [
        [*zip(read(game, f"{p}.*.valeur"), read(game, f"{p}.*.couleur"), strict=False)]
        for p in ("tas1", "tas2")
    ]
    dealt = [card for card in chain(*zip_longest(*piles)) if card]
    fits = len(piles[0]) == (size + 1) // 2 and all(name in dealt for name in names)
    return [dealt.index(name) for name in names] if fits and len(dealt) == size else [*range(size)]


def _one_trick(trial: Trial, rows: Sequence[Pair]) -> Any:
    game = _dealt(trial, [*chain(*rows)])
    agree(game.jouer_pli())
    agree(game, *PILES, any_order=True)
    agree(game, "nb_plis")
    return game


@given(deck=st.lists(values, min_size=2, max_size=52))
@example(deck=[2, 3, 4, 5])
@example(deck=[2, 3, 4])
@example(deck=[*range(2, 15)] * 4)
def deal(trial: Trial, deck: list[int]) -> None:
    agree(_dealt(trial, deck), *PILES_IN_FULL, "nb_plis")


@given(duel=duels, rest=rests)
@example(duel=(3, 2), rest=[(4, 5)])
@example(duel=(2, 3), rest=[(5, 4)])
@example(duel=(14, 13), rest=[])
@example(duel=(2, 14), rest=[])
@example(duel=(9, 10), rest=[])
def trick(trial: Trial, duel: Pair, rest: list[Pair]) -> None:
    _one_trick(trial, [duel, *rest])


@given(tie=wars, duel=duels, rest=st.lists(pairs, min_size=1, max_size=2))
@example(tie=[(2, 2), (3, 4)], duel=(6, 5), rest=[(7, 8)])
@example(tie=[(2, 2), (4, 3)], duel=(5, 6), rest=[(8, 7)])
def war(trial: Trial, tie: list[Pair], duel: Pair, rest: list[Pair]) -> None:
    _one_trick(trial, [*tie, duel, *rest])


@given(ties=st.lists(wars, min_size=2, max_size=4), duel=duels)
@example(ties=[[(2, 2), (3, 4)], [(5, 5), (6, 7)]], duel=(9, 8))
@example(ties=[[(2, 2), (4, 3)], [(5, 5), (7, 6)], [(8, 8), (10, 9)]], duel=(11, 12))
def double_war(trial: Trial, ties: list[list[Pair]], duel: Pair) -> None:
    _one_trick(trial, [*chain(*ties), duel, (13, 14)])


@given(ties=st.lists(wars, max_size=1), duel=duels, rest=st.lists(pairs, min_size=1, max_size=2))
@example(ties=[], duel=(3, 2), rest=[(4, 5)])
@example(ties=[], duel=(2, 3), rest=[(4, 5)])
@example(ties=[[(2, 2), (3, 4)]], duel=(6, 5), rest=[(7, 8)])
@example(ties=[[(2, 2), (3, 4)]], duel=(5, 6), rest=[(7, 8)])
def order(trial: Trial, ties: list[list[Pair]], duel: Pair, rest: list[Pair]) -> None:
    if ties and trial.result("rule.war").status == "failed":
        return
    agree(_one_trick(trial, [*chain(*ties), duel, *rest]), *PILES_IN_FULL)


def short(trial: Trial) -> None:
    """Every way to meet a war with 0 to 2 cards left, for either player, and in a second war."""
    decks = [
        ([2], [2]),
        ([2, 3], [2]),
        ([2, 3], [2, 4]),
        ([2, 3, 4], [2, 14]),
        ([2, 3, 4], [2, 5, 6]),
        ([2, 3, 4], [2, 5, 4]),
        ([2, 3, 4, 6, 7], [2, 5, 4, 14]),
    ]
    # Player 2 wins a first trick, which leaves player 1 the shorter pile.
    after_a_loss = [([2, 5], [3, 5]), ([2, 5, 14], [3, 5, 4]), ([2, 5, 6, 14], [3, 5, 7, 4])]
    for first, second in [*decks, *after_a_loss]:
        game = _dealt(trial, [card for card in chain(*zip_longest(first, second)) if card])
        if (first, second) in after_a_loss:
            game.jouer_pli()
        agree(game.jouer_pli())
        agree(game, *PILES, any_order=True)
        agree(game, "est_finie()", "nb_plis")
        if wanted(game).est_finie():
            agree(game.jouer())
            agree(game, "nb_plis")


@given(winner=st.sampled_from([1, 2]), length=st.integers(1, 6))
@example(winner=1, length=1)
@example(winner=2, length=2)
def end(trial: Trial, winner: int, length: int) -> None:
    rows = [(9 + n, 2 + n) if winner == 1 else (2 + n, 9 + n) for n in range(length)]
    game = _dealt(trial, [*chain(*rows)])
    agree(game, "est_finie()")
    for _ in range(2):
        agree(game.jouer())
        agree(game, "est_finie()", "nb_plis", "tas1.#", "tas2.#")


def endless(trial: Trial) -> None:
    game = _dealt(trial, [3, 5, 7, 2, 4])
    for _ in range(2):
        agree(game.jouer())
        agree(game, "nb_plis", "est_finie()")


class Steps(RuleBasedStateMachine):
    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self.trial = trial

    # Few values make many wars.
    @initialize(deck=st.lists(st.integers(2, 6), min_size=2, max_size=20))
    def deal(self, deck: list[int]) -> None:
        self.deck, self.game = deck, _dealt(self.trial, deck)

    @rule()
    def play_a_trick(self) -> None:
        if not wanted(self.game).est_finie():
            agree(self.game.jouer_pli())

    @precondition(lambda self: wanted(self.game).nb_plis > 3)
    @rule()
    def play_to_the_end(self) -> None:
        agree(self.game.jouer())

    @invariant()
    def cards_are_conserved(self) -> None:
        held = [read(self.game, pile) for pile in PILES]
        if Counter(map(repr, chain(*held))) != Counter(map(repr, self.deck)):
            agree(self.game, *PILES, why=self.trial.say("conserved"), any_order=True)

    @invariant()
    def piles_agree(self) -> None:
        agree(self.game, "est_finie()", "nb_plis")
        agree(self.game, *PILES, any_order=wanted(self.game).est_finie())


def console() -> Games:
    return Games(
        st.tuples(st.integers(0, 10**6), st.integers(0, 5)).map(Game),
        # The last three show every trick of a draw, and of a short win for each player.
        [Game([1, 0]), Game([1, 1]), Game([-1, 5]), Game([243, 99]), Game([500, 99])],
    )
