"""The game ends at a balance of 0, and not before."""

import math
from collections.abc import Iterator
from typing import NoReturn

from graders import Trial
from graders.toolkit import seems_to_want
from graders.toolkit.bets.game import Bet
from graders.toolkit.bets.player import Played
from graders.toolkit.bets.purse import HUGE

from .roulette import Roulette

_MAX_ROUNDS = 12


def broke(trial: Trial) -> None:
    table = trial.once(Roulette)
    if table.ends_anyway(usual := table.player.play(table.lost)):
        table.fail("ends-anyway", usual.run, cause="one-round")
    if table.has_no_balance():
        huge = table.player.play(table.lost._replace(stake=HUGE))
        table.fail("never-broke", huge.run, cause="no-balance", stake=HUGE)
    ruin = next((bets for bets in _plans(table) if _ruins(table, bets)), None) or _give_up(table)
    played = table.player.insist(*ruin)
    if run := table.goes_on(played, played.results[-1], ruin[-1].draw):
        if run.is_broken or not _is_new_game(table, ruin):
            table.fail("goes-on-broke", run)
        if not _can_decline(table, ruin):
            table.fail("new-game-forced", run)
    _require_last_dollar(table, ruin[0])


def _plans(table: Roulette) -> Iterator[list[Bet]]:
    """Ways to lose everything, even where the payouts or the colour rule are wrong."""
    start, lost = table.known_start(), table.lost
    stake, other = int(lost.stake), table.player.other_stake(lost)
    forms = [lost, lost._replace(number=7, draw=table.won.draw), table.won]
    forms += [lost._replace(number=7), lost._replace(draw=0), table.exact]
    forms = sorted(forms, key=lambda bet: table.player.play(bet).run.is_broken)
    unusual: list[list[Bet]] = []
    if lost in table.sound and (table.after(lost) is None or table.asked_once):
        yield [lost._replace(stake=int(start))]
    for bet in forms if other else ():
        first, second = table.after(bet), table.after(bet._replace(stake=other or 0))
        if first is None or second is None or first == second or not other:
            continue
        slope = (second - first) / (other - stake)
        # Under a maximum stake, ruin takes several rounds.
        for rounds in (1, 2, 4, 5, 10):
            needed = round(stake - (start / rounds + first - start) / slope, 6)
            plan = [bet._replace(stake=math.ceil(needed))] * rounds
            if needed > 0 and not table.player.play(bet).run.is_broken:
                yield plan
            elif rounds == 1:
                unusual.append(plan)
        if first < start:
            yield _all_in_until_ruin(table, bet)
    # Where nothing loses, a negative stake may still bring the balance to 0.
    yield from sorted(unusual, key=lambda plan: int(plan[0].stake) > 0)
    yield [lost._replace(stake=int(start))]


def _all_in_until_ruin(table: Roulette, bet: Bet) -> list[Bet]:
    bets, left = list[Bet](), table.start
    while left and left >= 1 and len(bets) < _MAX_ROUNDS:
        bets.append(bet._replace(stake=int(left)))
        left = table.after(*bets)
    return bets or [bet]


def _ruins(table: Roulette, bets: list[Bet]) -> bool:
    """The bets are played, and leave nothing: as shown, or as a smaller stake foretells."""
    played = table.player.insist(*bets)
    if len(played.results) < len(bets) or not table.is_played(*bets):
        return False
    if int(bets[0].stake) < 0:
        return table.shown(played) == 0
    if table.shown(played) == 0:
        return True
    foretold = table.known_start()
    for bet in bets:
        small = bet._replace(stake=table.lost.stake)
        if (held := table.after(small)) is None:
            return (table.shown(played) or 0) <= 0
        foretold += (held - table.known_start()) * int(bet.stake) / int(small.stake)
    shown = table.shown(played)
    return (shown is not None and shown < 0) or (foretold <= 0 and not _kept(table, bets, shown))


def _kept(table: Roulette, bets: list[Bet], shown: float | None) -> bool:
    """The balance shown is what the rounds left, rather than an old one or a fresh one."""
    return shown is not None and 0 < shown < int(bets[-1].stake) / 2 and len(bets) > 1


def _give_up(table: Roulette) -> NoReturn:
    start = int(table.known_start())
    all_in, nearly = (table.lost._replace(stake=stake) for stake in (start, start - 1))
    played = table.player.insist(all_in)
    if table.is_played(all_in):
        if table.is_stuck():
            table.fail("never-changes", played.run, cause="stuck", balance=start)
        table.doubt("never-at-zero", played.run)
    is_a_question = played.run.is_waiting and not played.refused
    is_a_question = is_a_question and seems_to_want(played.run.prompts[-1]) == "choice"
    if table.is_played(nearly) and not is_a_question:
        table.fail("all-in-refused", played.run, balance=start)
    table.doubt("cannot-go-broke", played.run)


def _is_new_game(table: Roulette, ruin: list[Bet]) -> bool:
    """The program sees the ruin, and the next bet is paid from a loan or a fresh balance."""
    ruined = table.player.insist(*ruin)
    usual = table.player.insist(ruin[-1]._replace(stake=table.lost.stake))
    small = table.lost._replace(stake=2)
    again = (*ruin, small if table.is_played(small) else table.lost)
    if table.words(ruined) == table.words(usual) or not table.is_played(*again):
        return False
    if (left := table.after(*again)) is not None:
        return left > 0
    if (left := table.after(*ruin, table.won)) is not None and (won := table.after(table.won)):
        return left > won - table.known_start()
    # With no balance to read, a program that checks its stakes has at least this one.
    if table.is_played(table.lost._replace(stake=HUGE), insists=False):
        table.doubt("not-broke", ruined.run)
    return True


def _can_decline(table: Roulette, ruin: list[Bet]) -> bool:
    """Before any new bet is asked for, some answer ends the program."""
    played = table.player.insist(*ruin)
    explorer = table.scout.between_rounds(ruin[-1].draw)
    for prompt in played.run.prompts[played.results[-1] :]:
        if table.player.is_about_a_bet(prompt):
            return False
        if explorer.way_out(tuple(played.run.inputs[: prompt.step])):
            return True
    return False


def _require_last_dollar(table: Roulette, losing: Bet) -> None:
    start = int(table.known_start())
    small = losing._replace(stake=table.lost.stake)
    if table.asked_once or table.after(small) != table.known_start() - int(small.stake):
        return
    nearly = losing._replace(stake=start - 1)
    played = table.player.insist(nearly)
    if (
        played.results
        and table.shown(played) in (None, 1, start)
        and _is_over(table, played, losing)
        and not _is_over(table, table.player.play(small), losing)
        and table.is_played(nearly)
        # Under a minimum stake, the last dollar could not be played anyway.
        and table.is_played(losing._replace(stake=1))
    ):
        table.fail("stops-at", played.run, balance=1)


def _is_over(table: Roulette, played: Played, bet: Bet) -> bool:
    return table.goes_on(played, min(played.results, default=0), bet.draw) is None
