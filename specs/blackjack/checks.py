from itertools import product
from typing import Any

from graders import Trial, for_all, law, make, outline, read, require_quiet_import

from .table import POINTS, SUITS, Seated

RANKS = [*map(str, range(2, 11)), "valet", "dame", "roi", "as"]
NEVER = 22


@law(
    f"list[{' | '.join(map(repr, RANKS))}] 2..6",
    examples=[(["as", "as"],), (["roi", "dame", "as"],)],
)
def hand_value(trial: Trial, hand: list[str]) -> None:
    """A hand is worth the sum of its cards, however often it is asked."""
    holder = trial.load().Joueur("Ada")
    for position, rank in enumerate(hand):
        holder.recevoir(make("Carte", rank, SUITS[position % 4]))
    for _ in range(2):
        trial.expect(holder.valeur_main(), sum(int(r) if r.isdigit() else 10 for r in hand))


def _dealer(program: Any) -> Any:
    return program.Donneur([make("Joueur", "Ada")])


def _order(dealer: Any) -> list[str]:
    ranks, suits = read(dealer, "paquet.*.hauteur"), read(dealer, "paquet.*.couleur")
    return [f"{rank} {suit}" for rank, suit in zip(ranks, suits, strict=False)]


@law("int 0..2")
def whole_deck(trial: Trial, games: int) -> None:
    """No card is missing, however many games have been started."""
    dealer = _dealer(trial.load())
    for _ in range(games):
        dealer.nouvelle_partie()
    held = _order(dealer)
    for rank, suit in product(RANKS, SUITS):
        if f"{rank} {suit}" not in held:
            trial.fail(trial.say("card-absent", rank=rank, suit=suit))


def shuffle(trial: Trial) -> None:
    """An honest shuffle repeats one permutation of 51 cards four times with odds below 1e-198."""
    # Faulty dealing is counted once. Ask before loading, as another check loads afresh.
    can_deal = trial.result("rule.deal").status == "passed"
    dealer = _dealer(trial.load())
    if can_deal:
        dealer.donner_carte(dealer)
    before, moves = _order(dealer), set()
    for _ in range(4):
        dealer.melanger()
        after = _order(dealer)
        if sorted(after) != sorted(before):
            trial.fail(trial.say("not-permuted"))
        moves.add(tuple(map(before.index, after)))
        before = after
    if len(moves) == 1:
        trial.fail(trial.say("not-shuffled"))
    dealer, orders = _dealer(trial.load()), set()
    for _ in range(4):
        dealer.nouvelle_partie()
        orders.add(tuple(_order(dealer)))
    if len(orders) == 1:
        trial.fail(trial.say("new-game-not-shuffled"))


@for_all(
    f"list[{POINTS}] 4..24",
    "list[int 2..22] 1..5",
    examples=[
        ([2, 3, 4, 5], [NEVER, NEVER]),
        ([2, 3, 4, 5, 6, 7], [2, NEVER]),
        ([2, 10, 2, 6, 2, 3, 4], [NEVER]),  # The bank draws on 16,
        ([2, 10, 2, 7, 2, 3, 4], [NEVER]),  # and not on 17.
        ([10, 2, 10, 2, 5, 3, 4], [NEVER]),  # It is served after the last goes out.
        ([10, 2, 9, 2, 2, 2, 3, 4, 5], [NEVER]),  # Still engaged on 21.
        ([10, 2, 2, 10, 2, 2, 5, 3, 3, 4, 5, 6], [NEVER, NEVER]),
        ([2, 3, 4, 5, 6, 7, 8], [NEVER] * 5),  # A full table.
    ],
)
def turn(trial: Trial, values: list[int], stands_at: list[int]) -> None:
    Seated(trial, len(stands_at), values).play(stands_at)


@for_all(
    f"list[list[{POINTS}] 2..3] 2..6",
    "bool",
    examples=[
        ([[10, 9], [10, 8]], False),  # Still going.
        ([[10, 9], [10, 6]], True),  # The bank must still draw.
        ([[10, 9], [10, 8]], True),
        ([[10, 7], [10, 8]], True),
        ([[10, 8], [10, 8]], True),  # A tie with the bank.
        ([[10, 9], [10, 9], [10, 8]], True),  # A tie between players.
        ([[10, 10, 2], [10, 8], [10, 7]], True),  # 22 is no nearer than 18.
        ([[10, 9], [2, 3], [10, 6, 6]], False),  # The bank is out.
        ([[10, 10, 2], [2, 3], [10, 6, 6]], False),
        ([[10, 10, 2], [2, 3]], False),  # Every player is out.
        ([[10, 10, 2], [10, 6, 6]], False),  # Everyone is out.
        ([[10, 9, 2], [10, 10]], True),  # Exactly 21.
        ([[10, 10], [10, 6, 5]], True),
    ],
)
def winners(trial: Trial, hands: list[list[int]], stand: bool) -> None:
    if 21 in map(sum, hands) and trial.result("rule.out").status == "failed":
        return
    if _can_be_reached(hands):
        _play_out(trial, hands, stand).agree_on_winners()


def _can_be_reached(hands: list[list[int]]) -> bool:
    return sum(hands[-1][:-1]) < 17


def _play_out(trial: Trial, hands: list[list[int]], stand: bool) -> Seated:
    """Reach these hands by real turns, as a design may keep its state up to date only then."""
    rounds = range(max(map(len, hands)))
    table = Seated(
        trial, len(hands) - 1, [h[n] for n in rounds for h in hands if n < len(h)] + [2, 2]
    )
    for n in rounds:
        for player, hand in zip(table.players, hands, strict=False):
            if n == len(hand) and not table.is_over:
                player.rester()
        if table.is_over:
            return table
        table.bank.jouer_tour()
    for player, hand in zip(table.players, hands, strict=False):
        if stand and sum(hand) <= 21 and len(hand) == len(rounds) and not table.is_over:
            player.rester()
    return table


def inheritance(trial: Trial) -> None:
    if "Joueur" not in outline(trial.load().Donneur).ancestors:
        trial.fail(trial.say("not-a-player"))


def quiet_import(trial: Trial) -> None:
    require_quiet_import(trial, ["Carte", "Joueur", "Donneur"])
