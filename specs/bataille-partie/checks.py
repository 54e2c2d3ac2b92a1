"""What takes more than one fixed list of calls: games that end early, never, or in their own time."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from graders import Game, Games, Trial, agree, for_all, make, read, wanted

SUITS = ["coeur", "carreau", "trefle", "pique"]
PILES = ("tas1.*.valeur", "tas2.*.valeur")


def stacked(trial: Trial, deck: list[Any]) -> list[list[Any]]:
    """In the order in which a wrong deal gives the right piles, so that it is counted only once."""
    if trial.result("rule.deal").status != "failed":
        return [deck]
    names = [(2 + n % 13, SUITS[n // 13]) for n in range(len(deck))]
    game = trial.load().Partie([make("Carte", *name) for name in names])
    piles = [
        [*zip(read(game, f"{p}.*.valeur"), read(game, f"{p}.*.couleur"), strict=False)]
        for p in ("tas1", "tas2")
    ]
    dealt = [card for card in chain(*zip_longest(*piles)) if card]
    is_even = len(piles[0]) == (len(deck) + 1) // 2 and len(dealt) == len(deck)
    if not (is_even and all(name in dealt for name in names)):
        return [deck]
    return [[deck[dealt.index(name)] for name in names]]


def _dealt(trial: Trial, deck: Sequence[int]) -> Any:
    cards = [make("Carte", v, SUITS[deck[:at].count(v) % 4]) for at, v in enumerate(deck)]
    theirs = stacked(trial, cards)
    return trial.load_both().Partie(cards, theirs=theirs)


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


def endless(trial: Trial) -> None:
    game = _dealt(trial, [3, 5, 7, 2, 4])
    for _ in range(2):
        agree(game.jouer())
        agree(game, "nb_plis", "est_finie()")


# Few values make many wars.
@for_all("list[int 2..6] 2..20", "int 0..20", examples=[([2, 2, 3, 4, 5, 5, 3, 4, 6, 3, 2, 6], 2)])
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
