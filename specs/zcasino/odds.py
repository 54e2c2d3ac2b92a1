"""Judges a bet over all outcomes of the draw, which needs no idea of the pocket for each."""

from .player import Bet
from .purse import READINGS
from .table import Table

_MAX_OUTCOMES = 200


def has_right_odds(table: Table, bet: Bet) -> bool:
    """So has a bet on the next number, whose exact win comes from another outcome."""
    if table.start is None or len(table.pockets) > _MAX_OUTCOMES:
        return False
    hits = _exact_wins(table, bet)
    return bool(hits) and _exact_wins(table, bet._replace(number=bet.number ^ 1)) not in ([], hits)


def _exact_wins(table: Table, bet: Bet) -> list[int]:
    """Their outcomes, if 1 in 50 is an exact win, 24 are lesser wins and 25 are losses."""
    pockets = table.pockets
    balances = [table.after(bet._replace(draw=pocket)) for pocket in pockets]

    def paying(*rates: float) -> list[int]:
        rights = [table.known_start() + rate * int(bet.stake) for rate in rates]
        return [
            outcome
            for outcome, balance in enumerate(balances)
            if balance is not None and any(abs(balance - right) <= 0.5 for right in rights)
        ]

    shares = ((1, paying(3)), (24, paying(*READINGS.values())), (25, paying(-1)))
    is_right = all(50 * len(outcomes) == share * len(pockets) for share, outcomes in shares)
    return paying(3) if is_right else []
