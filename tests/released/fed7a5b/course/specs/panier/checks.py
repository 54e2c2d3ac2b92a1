from hypothesis import example, given
from hypothesis import strategies as st

from graders import Game, Games, agree


@given(prices=st.lists(st.integers(0, 9), max_size=3))
@example(prices=[1, 2])
def panier(trial, prices):
    program = trial.load_both()
    basket = program.Panier()
    for price in prices:
        basket.ajouter(price)
    agree(basket, "prix.*")
    agree(basket.prix)
    agree(program.bornes(2, 1))


def prix():
    return Games(st.builds(Game, st.lists(st.integers(0, 9), min_size=2, max_size=2)), [Game([1, 1])])
