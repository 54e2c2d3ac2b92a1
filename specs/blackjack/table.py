"""A table seated in both programs. Its decks hold number cards only, so that a wrong value for
the ace or the faces is counted in rule.hand-value alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from graders import Trial, agree, make, read, wanted

SUITS = ["coeur", "carreau", "trefle", "pique"]
NAMES = ["Ada", "Bob", "Cléo", "Dan", "Eva", "Fred"]
points = st.sampled_from([10, 9, 8, 7, 6, 5, 4, 3, 2])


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


class Table(RuleBasedStateMachine):
    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self.trial, self.has_changed = trial, True

    @initialize(seats=st.integers(1, 5), deck=st.lists(points, min_size=7, max_size=30))
    def sit_down(self, seats: int, deck: list[int]) -> None:
        self.deck, self.table = deck, Seated(self.trial, seats, deck)
        self.standing: set[int] = set()

    @rule()
    def turn(self) -> None:
        table = self.table
        if table.can_turn:
            table.bank.jouer_tour()
            self.has_changed = True
            for seat in self.standing:
                agree(table.players[seat], "main.#", why=self.trial.say("stood"))

    @rule(seat=st.integers(0, 4))
    def change_mind(self, seat: int) -> None:
        seat %= len(self.table.players)
        player = self.table.players[seat]
        if self.table.is_over or wanted(player).est_elimine():
            return
        self.standing ^= {seat}
        (player.rester if seat in self.standing else player.continuer)()
        self.has_changed = True
        self.turn()

    @precondition(lambda self: self.table.is_over)
    @rule(deck=st.lists(points, min_size=7, max_size=20))
    def score_and_start_again(self, deck: list[int]) -> None:
        self.table.bank.marquer_points()
        self.table.bank.nouvelle_partie(cards(deck))
        self.deck, self.standing, self.has_changed = deck, set(), True

    @invariant()
    def is_sound(self) -> None:
        # Many steps do nothing, as the game is over, and looking again would only cost time.
        if self.has_changed:
            self.has_changed = False
            self.cards_are_conserved()
            self.both_tables_agree()

    def cards_are_conserved(self) -> None:
        table = self.table
        hands = read(table.everyone, "main.*.hauteur")
        held = Counter(map(str, chain(read(table.bank, "paquet.*.hauteur"), *hands)))
        if held != Counter(map(str, self.deck)):
            self.trial.fail(self.trial.say("conserved"))

    def both_tables_agree(self) -> None:
        agree(self.table.everyone, "valeur_main()", "score")
        self.table.agree_on_winners()
        if not self.table.is_over:
            agree(self.table.players, "est_engage()")
