"""A table seated in both programs. Its decks hold number cards only, so that a wrong value for
the ace or the faces is counted in rule.hand-value alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from graders import Trial, agree, for_all, make, read, wanted

SUITS = ["coeur", "carreau", "trefle", "pique"]
NAMES = ["Ada", "Bob", "Cléo", "Dan", "Eva", "Fred"]
# High cards come often, so that hands reach 21.
POINTS = "10 | 9 | int 2..10"


def cards(values: Sequence[int]) -> list[object]:
    return [make("Carte", str(v), SUITS[values[:i].count(v) % 4]) for i, v in enumerate(values)]


class Seated:
    def __init__(self, trial: Trial, seats: int, deck: Sequence[int]) -> None:
        program = trial.load_both()
        self.players = [program.Joueur(name) for name in NAMES[:seats]]
        self.bank = program.Donneur(self.players)
        self.everyone = [*self.players, self.bank]
        self.bank.nouvelle_partie(cards(deck))

    @property
    def is_over(self) -> bool:
        return bool(read(wanted(self.bank), "est_finie()"))

    @property
    def can_turn(self) -> bool:
        """What happens when the deck runs out is unspecified, so a card is always left."""
        bank = wanted(self.bank)
        return not self.is_over and read(bank, "paquet.#") > bank.nombre_engages()

    def play(self, stands_at: Sequence[int]) -> None:
        """Turns until the game is over; each player stands on reaching their own total."""
        standing = []
        while self.can_turn:
            self.bank.jouer_tour()
            agree(self.everyone, "valeur_main()")
            for seat, (player, total) in enumerate(zip(self.players, stands_at, strict=True)):
                enough = total <= wanted(player).valeur_main() <= 21
                if enough and seat not in standing and not self.is_over:
                    player.rester()
                    standing.append(seat)
            if not self.is_over:
                agree(self.bank, "nombre_engages()")

    def agree_on_winners(self) -> None:
        agree(self.bank, "est_finie()", "gagnants().*", any_order=True)


@for_all(
    "int 1..5",
    f"list[list[{POINTS}] 7..30] 1..3",
    "list[None | int 0..4] 0..20",
    # The bank stops on 17, and the game goes on after one of two players is out.
    examples=[(2, [[10, 2, 10, 10, 2, 7, 5, 2, 3, 4, 5, 6]], [None] * 4)],
)
def whole_games(trial: Trial, seats: int, decks: list[list[int]], turns: list[int | None]) -> None:
    """Before each turn, the player at that seat, if any, stands or comes back in."""
    deck, standing = decks.pop(0), set[int]()
    table = Seated(trial, seats, deck)
    _is_sound(trial, table, deck)
    for seat in turns:
        if not table.can_turn:
            if not (table.is_over and decks):
                return
            deck, standing = decks.pop(0), set()
            table.bank.marquer_points()
            table.bank.nouvelle_partie(cards(deck))
        else:
            if seat is not None and not wanted(player := table.players[seat % seats]).est_elimine():
                standing ^= {seat % seats}
                (player.rester if seat % seats in standing else player.continuer)()
            if table.can_turn:
                table.bank.jouer_tour()
            for other in standing:
                agree(table.players[other], "main.#", why=trial.say("stood"))
        _is_sound(trial, table, deck)


def _is_sound(trial: Trial, table: Seated, deck: list[int]) -> None:
    hands = read(table.everyone, "main.*.hauteur")
    held = Counter(map(str, chain(read(table.bank, "paquet.*.hauteur"), *hands)))
    if held != Counter(map(str, deck)):
        trial.fail(trial.say("conserved"))
    agree(table.everyone, "valeur_main()", "score")
    table.agree_on_winners()
    if not table.is_over:
        agree(table.players, "est_engage()")
