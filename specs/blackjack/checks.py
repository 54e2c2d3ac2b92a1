from itertools import product
from typing import Any

from graders import Trial, agree, for_all, make, outline, read, require_quiet_import

from .table import NAMES, POINTS, SUITS, Seated, cards

RANKS = [*map(str, range(2, 11)), "valet", "dame", "roi", "as"]
NEVER = 22


def card(trial: Trial) -> None:
    program = trial.load()
    first, second = program.Carte("roi", "pique"), program.Carte("2", "coeur")
    trial.expect(read(first, "hauteur"), "roi")
    trial.expect(read(first, "couleur"), "pique")
    trial.expect(read(second, "hauteur"), "2")


def player(trial: Trial) -> None:
    program = trial.load_both()
    first, second = program.Joueur("Ada"), program.Joueur("Bob")
    agree([first, second], "nom", "score", "main.#")
    first.recevoir(make("Carte", "2", "coeur"))
    agree(first, "main.#")
    agree([second, program.Joueur("Cléo")], "main.#", why=trial.say("own-hand"))


@for_all(
    f"list[{' | '.join(map(repr, RANKS))}] 0..6",
    examples=[(hand,) for hand in ([], *([r] for r in RANKS), ["as", "as"], ["roi", "dame", "as"])],
)
def hand_value(trial: Trial, hand: list[str]) -> None:
    holder = trial.load_both().Joueur("Ada")
    for position, rank in enumerate(hand):
        holder.recevoir(make("Carte", rank, SUITS[position % 4]))
    agree(holder, "valeur_main()", "valeur_main()")


def _holding(trial: Trial, values: list[int]) -> Any:
    holder = trial.load_both().Joueur("Ada")
    for one in cards(values):
        holder.recevoir(one)
    return holder


def out(trial: Trial) -> None:
    for values in ([], [10, 10], [10, 9, 2], [10, 10, 2], [10, 10, 10]):
        agree(_holding(trial, values), "est_elimine()")


def stand(trial: Trial) -> None:
    holder = _holding(trial, [10, 9])
    agree(holder, "est_engage()")
    for decision in ("rester", "rester", "continuer", "continuer", "rester"):
        getattr(holder, decision)()
        agree(holder, "est_engage()")
    holder = _holding(trial, [10, 10, 5])
    agree(holder, "est_engage()")
    for decision in ("rester", "continuer"):
        getattr(holder, decision)()
        agree(holder, "est_elimine()", "est_engage()")
    if trial.result("rule.out").status == "passed":
        agree(_holding(trial, [10, 9, 2]), "est_engage()")


def _dealer(program: Any, seats: int = 1) -> Any:
    return program.Donneur([make("Joueur", name) for name in NAMES[:seats]])


def _order(dealer: Any) -> list[str]:
    ranks, suits = read(dealer, "paquet.*.hauteur"), read(dealer, "paquet.*.couleur")
    return [f"{rank} {suit}" for rank, suit in zip(ranks, suits, strict=False)]


def _can_deal(trial: Trial) -> bool:
    """Faulty dealing is counted once. Ask before loading, as another check loads afresh."""
    return trial.result("rule.deal").status == "passed"


def deck(trial: Trial) -> None:
    def is_whole(dealer: Any) -> None:
        trial.expect(read(dealer, "paquet.#"), 52, trial.say("deck-size"))
        held = _order(dealer)
        for rank, suit in product(RANKS, SUITS):
            if f"{rank} {suit}" not in held:
                trial.fail(trial.say("card-absent", rank=rank, suit=suit))

    can_deal, program = _can_deal(trial), trial.load()
    first = _dealer(program)
    is_whole(first)
    if can_deal:
        first.donner_carte(first)
    is_whole(_dealer(program))
    first.nouvelle_partie()
    is_whole(first)


def seats(trial: Trial) -> None:
    for count in range(1, 6):
        _dealer(trial.load(), count)
    for count in (0, 6):
        program = trial.load()
        with trial.raises("ValueError"):
            _dealer(program, count)


def shuffle(trial: Trial) -> None:
    """An honest shuffle repeats one permutation of 51 cards four times with odds below 1e-198."""
    can_deal, dealer = _can_deal(trial), _dealer(trial.load())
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


def deal(trial: Trial) -> None:
    table = Seated(trial, 1, [2, 3, 4, 5])
    for receiver in table.everyone:
        table.bank.donner_carte(receiver)
        agree(table.everyone, "valeur_main()")
        agree(table.bank, "paquet.#")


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


def scores(trial: Trial) -> None:
    table = _play_out(trial, [[10, 9], [10, 7], [10, 8]], stand=True)
    table.bank.gagnants()
    agree(table.everyone, "score")
    # The first player wins again, and then the bank.
    for values in ([10, 10, 10, 9, 7, 8, 2], [10, 10, 10, 7, 8, 9, 2], [2, 3, 4, 5]):
        table.bank.marquer_points()
        agree(table.everyone, "score")
        table.bank.nouvelle_partie(cards(values))
        agree(table.everyone, "score", "main.#")
        agree(table.players, "est_engage()")
        table.play([12, 12])
    if trial.result("game.winners").status == "passed":
        # A player and the bank went out, and are back for the next game.
        table = _play_out(trial, [[10, 10, 2], [10, 9], [10, 6, 6]], stand=False)
        table.bank.marquer_points()
        table.bank.nouvelle_partie(cards([2, 3, 4, 5]))
        agree(table.everyone, "score", "est_elimine()")
        agree(table.bank, "est_finie()", "nombre_engages()")


def inheritance(trial: Trial) -> None:
    if "Joueur" not in outline(trial.load().Donneur).ancestors:
        trial.fail(trial.say("not-a-player"))


def quiet_import(trial: Trial) -> None:
    require_quiet_import(trial, ["Carte", "Joueur", "Donneur"])
