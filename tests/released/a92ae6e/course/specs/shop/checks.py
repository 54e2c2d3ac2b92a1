from hypothesis import example, given
from hypothesis import strategies as st

from graders import Game, Games, agree, for_all


@given(amounts=st.lists(st.integers(0, 9), max_size=3))
@example(amounts=[1, 2])
def till(trial, amounts):
    made = trial.load_both().Till()
    for amount in amounts:
        made.ring(amount)
    agree(made, "sales.*")


@for_all("int 0..20", examples=[(0,)])
def never_negative(trial, count):
    trial.expect(trial.load().price(count, True) >= 0, True)


def orders():
    return Games(st.builds(Game, st.lists(st.integers(0, 9), min_size=1, max_size=1)), [Game([5])])
