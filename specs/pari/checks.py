"""Each game check stays on one subject, so that one fault does not fail the others.

Examples come first, smallest first: they hold the boundaries, which must not be left to luck.
Only the checks of the amount, the stake and whole games go near a bound, or use large sums.
"""

from hypothesis import strategies as st

from graders import Game, Games

from .games import (
    ALL_IN,
    BETS,
    LOSING,
    MONEY,
    PAIR,
    SAME_SUIT,
    SEQUENCE,
    STAKE,
    Round,
    game,
    seed_where,
)

# Far enough inside a Java int for six all-in wins, and for the search for a fitting seed.
seeds = st.integers(-(2**31), 2**31 - 10_000)
losing_seeds = seeds.map(lambda start: seed_where(None, start))
amounts = st.integers(MONEY, 10 * MONEY)
any_amounts = st.integers(1, 400_000)
stakes = st.integers(STAKE, MONEY // 2)
bets = st.sampled_from(BETS)
# Upper case, `oui` and an empty line are left out: the statement does not settle them.
bad_answers = st.sampled_from(["k", "x", "a", "z", "1", "?"])
bad_amounts = st.integers(-100_000, 0)
bad_bets = st.integers(4, 100) | st.integers(-100, 0)
bad_stakes = st.integers(1, 100_000) | st.integers(-100_000, -1)


def cards() -> Games:
    return Games(
        losing_seeds.map(lambda seed: game(seed, MONEY, [Round()])),
        [game(seed, MONEY, [Round()]) for seed in (LOSING, seed_where(None, -1000))],
    )


def pair() -> Games:
    return _one_bet(PAIR)


def sequence() -> Games:
    return _one_bet(SEQUENCE)


def same_suit() -> Games:
    return _one_bet(SAME_SUIT)


def _one_bet(bet: int) -> Games:
    def won(start: int, money: int, stake: int) -> Game:
        return game(seed_where(bet, start), money, [Round(bet, stake)])

    # Cards that would have won another bet must lose this one.
    others = [game(seed_where(other), MONEY, [Round(bet)]) for other in BETS if other != bet]
    others.append(game(LOSING, MONEY, [Round(bet)]))
    return Games(
        st.builds(won, seeds, amounts, stakes),
        [game(seed_where(bet), MONEY, [Round(bet)]), *others],
    )


def amount() -> Games:
    def refused(seed: int, bad: list[int], good: int) -> Game:
        return game(seed, good, [Round()], bad_amounts=bad)

    return Games(
        st.builds(refused, losing_seeds, st.lists(bad_amounts, min_size=1, max_size=5), amounts),
        [refused(LOSING, [0, 0, -1, -1], MONEY), Game([LOSING, 1, "o", SAME_SUIT])],
    )


def answer() -> Games:
    def refused(seed: int, bad: list[str]) -> Game:
        return game(seed, MONEY, [Round(bad_answers=bad)])

    return Games(
        st.builds(refused, losing_seeds, st.lists(bad_answers, min_size=1, max_size=5)),
        [refused(LOSING, ["k", "x", "y", "1"])],
    )


def bet() -> Games:
    def refused(seed: int, bad: list[int], good: int) -> Game:
        return game(seed, MONEY, [Round(good, bad_bets=bad)])

    return Games(
        st.builds(refused, losing_seeds, st.lists(bad_bets, min_size=1, max_size=5), bets),
        [refused(LOSING, [4, 4, 0, 0, -1, 12], SAME_SUIT)],
    )


def stake() -> Games:
    def refused(seed: int, money: int, bad: list[int]) -> Game:
        return game(seed, money, [Round(bad_stakes=bad)])

    return Games(
        st.builds(refused, losing_seeds, amounts, st.lists(bad_stakes, min_size=1, max_size=5)),
        [
            refused(LOSING, MONEY, [1, 1, -1, -1, 1]),
            game(LOSING, MONEY, [Round(stake=0)]),
            game(LOSING, MONEY, [Round(stake=1)]),
            game(seed_where(SAME_SUIT), MONEY, [Round(stake=ALL_IN)]),
        ],
    )


def ending() -> Games:
    def last_round(seed: int, money: int, stake: int) -> Game:
        return game(seed, money, [Round(stake=stake)], leaves=True)

    return Games(
        st.builds(last_round, losing_seeds, amounts, st.sampled_from([STAKE, ALL_IN])),
        [
            game(LOSING, MONEY, [], leaves=True),
            last_round(LOSING, MONEY, MONEY - 1),
            last_round(LOSING, MONEY, ALL_IN),
            Game([LOSING, MONEY, "k", "n"]),
        ],
    )


def rounds() -> Games:
    def whole(start: int, wins: bool, money: int, bad: list[int], plans: list[Round]) -> Game:
        # The seed follows the last round, so that dropping earlier ones keeps its outcome.
        seed = seed_where(plans[-1].bet if wins else None, start, len(plans))
        return game(seed, money, plans, bad_amounts=bad, leaves=True)

    plans = st.builds(
        Round,
        bets,
        st.sampled_from([1, 0, ALL_IN]) | st.integers(1, 1000),
        st.lists(bad_answers, max_size=2),
        st.lists(bad_bets, max_size=2),
        st.lists(bad_stakes, max_size=2),
    )
    won = [Round(PAIR, ALL_IN), Round(SEQUENCE, 30, ["k", "k"], [0, 4], [1, -1])]
    return Games(
        st.builds(
            whole,
            seeds,
            st.booleans(),
            any_amounts,
            st.lists(bad_amounts, max_size=2),
            st.lists(plans, min_size=1, max_size=6),
        ),
        [
            whole(0, False, 5, [], [Round(stake=1)] * 2),
            game(seed_where(SAME_SUIT), 1, [Round(stake=1)], leaves=True),
            game(seed_where(PAIR), 10, won, leaves=True),
            game(seed_where(PAIR), 400_000_001, [Round(PAIR, 100_000_003)], leaves=True),
            *(whole(0, True, 5, [], [Round(kind, 0)]) for kind in BETS),
            game(1, 500, [Round(BETS[turn % 3], 1 + turn % 4) for turn in range(30)], leaves=True),
        ],
    )
