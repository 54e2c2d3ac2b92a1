"""Injected decks reach each rare event on purpose. Only some checks look at the order of cards."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from graders import Game, Games, Trial, agree, for_all, make, read, wanted

SUITS = ["coeur", "carreau", "trefle", "pique"]
PILES = ("tas1.*.valeur", "tas2.*.valeur")
PILES_IN_FULL = (*PILES, "tas1.*.couleur", "tas2.*.couleur")
Pair = tuple[int, int]

PAIR = "tuple[int 2..14, int 2..14]"
# A war is the value of its tie, and the two cards laid face down.
War = tuple[int, Pair]
WAR = f"tuple[int 2..14, {PAIR}]"


def _rows(wars: Sequence[War], duel: Pair) -> list[Pair]:
    """Up to the cards that settle the trick, which are made to differ."""
    first, second = duel
    second = second if first != second else 2 + (second - 1) % 13
    return [*(row for tie, hidden in wars for row in ((tie, tie), hidden)), (first, second)]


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


@for_all("list[int 2..14] 2..52", examples=[([2, 3, 4, 5],), ([2, 3, 4],), ([*range(2, 15)] * 4,)])
def deal(trial: Trial, deck: list[int]) -> None:
    agree(_dealt(trial, deck), *PILES_IN_FULL, "nb_plis")


@for_all(
    PAIR,
    f"list[{PAIR}] 0..2",
    examples=[((3, 2), [(4, 5)]), ((2, 3), [(5, 4)]), ((14, 13), []), ((2, 14), []), ((9, 10), [])],
)
def trick(trial: Trial, duel: Pair, rest: list[Pair]) -> None:
    _one_trick(trial, [*_rows([], duel), *rest])


@for_all(
    WAR,
    PAIR,
    f"list[{PAIR}] 1..2",
    examples=[((2, (3, 4)), (6, 5), [(7, 8)]), ((2, (4, 3)), (5, 6), [(8, 7)])],
)
def war(trial: Trial, tie: War, duel: Pair, rest: list[Pair]) -> None:
    _one_trick(trial, [*_rows([tie], duel), *rest])


@for_all(
    f"list[{WAR}] 2..4",
    PAIR,
    examples=[
        ([(2, (3, 4)), (5, (6, 7))], (9, 8)),
        ([(2, (4, 3)), (5, (7, 6)), (8, (10, 9))], (11, 12)),
    ],
)
def double_war(trial: Trial, ties: list[War], duel: Pair) -> None:
    _one_trick(trial, [*_rows(ties, duel), (13, 14)])


@for_all(
    f"list[{WAR}] 0..1",
    PAIR,
    f"list[{PAIR}] 1..2",
    examples=[
        ([], (3, 2), [(4, 5)]),
        ([], (2, 3), [(4, 5)]),
        ([(2, (3, 4))], (6, 5), [(7, 8)]),
        ([(2, (3, 4))], (5, 6), [(7, 8)]),
    ],
)
def order(trial: Trial, ties: list[War], duel: Pair, rest: list[Pair]) -> None:
    if ties and trial.result("rule.war").status == "failed":
        return
    agree(_one_trick(trial, [*_rows(ties, duel), *rest]), *PILES_IN_FULL)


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


@for_all("int 1..2", "int 1..6", examples=[(1, 1), (2, 2)])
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


# Few values make many wars.
@for_all("list[int 2..6] 2..20", "int 0..20")
def steps(trial: Trial, deck: list[int], tricks: int) -> None:
    """So many tricks one by one, and then the rest of the game at once."""
    # A wrong ending has cost its points already.
    can_end = all(trial.result(i).status == "passed" for i in ("rule.short", "game.endless"))
    game = _dealt(trial, deck)
    _is_sound(trial, game, deck)
    for _ in range(tricks):
        if wanted(game).est_finie():
            break
        taker = game.jouer_pli()
        if wanted(game).est_finie() and not can_end:
            break
        agree(taker)
        _is_sound(trial, game, deck)
    if can_end:
        agree(game.jouer())
        _is_sound(trial, game, deck)


def _is_sound(trial: Trial, game: Any, deck: list[int]) -> None:
    held = [read(game, pile) for pile in PILES]
    if Counter(map(repr, chain(*held))) != Counter(map(repr, deck)):
        agree(game, *PILES, why=trial.say("conserved"), any_order=True)
    agree(game, "est_finie()", "nb_plis")
    agree(game, *PILES, any_order=wanted(game).est_finie())


def console() -> Games:
    from hypothesis import strategies as st  # Slow to import, and of use only here.

    return Games(
        st.tuples(st.integers(0, 10**6), st.integers(0, 5)).map(Game),
        # The last three show every trick of a draw, and of a short win for each player.
        [Game([1, 0]), Game([1, 1]), Game([-1, 5]), Game([243, 99]), Game([500, 99])],
    )
