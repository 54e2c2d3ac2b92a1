from itertools import product

from graders import Trial, law, read, require_quiet_import

SUITS = ["coeur", "carreau", "trefle", "pique"]
VALUE, SUIT = "int 2..14", " | ".join(map(repr, SUITS))


@law(f"list[tuple[{VALUE}, {SUIT}]] 1..4", examples=[([*product(range(2, 15), SUITS)],)])
def whole_deck(trial: Trial, cards: list[tuple[int, str]]) -> None:
    """Whichever cards are looked for, a deck has them."""
    deck = trial.load().initialiser()
    trial.expect(read(deck, "#"), 52, trial.say("deck-size"))
    held = [*zip(read(deck, "*.valeur"), read(deck, "*.couleur"), strict=False)]
    for value, suit in cards:
        if (value, suit) not in held:
            trial.fail(trial.say("card-absent", value=value, suit=suit))


def new_deck(trial: Trial) -> None:
    program = trial.load()
    first = program.initialiser()
    size = read(first, "#")
    if not size:
        trial.expect(size, 52, trial.say("deck-size"))
    if "list" not in (kinds := read(first, "__class__.__mro__.*.__name__")):
        trial.fail(trial.say("not-a-list", kind=str(kinds[0])))
    second = program.initialiser()
    if first == second:
        trial.fail(trial.say("same-list"))
    trial.expect(read(second, "#"), size)


@law(VALUE, SUIT, VALUE, SUIT)
def order_of_cards(trial: Trial, value: int, suit: str, other_value: int, other_suit: str) -> None:
    """Swapping two cards turns the result round, and comparing them changes neither."""
    if value == other_value:
        return
    program = trial.load()
    cards = program.Carte(value, suit), program.Carte(other_value, other_suit)
    before = [read(card, "valeur") for card in cards]
    sign = 1 if value > other_value else -1
    trial.expect(program.comparer(*cards), sign)
    trial.expect(program.comparer(*reversed(cards)), -sign)
    for card, held in zip(cards, before, strict=True):
        trial.expect(card.valeur, held, trial.say("card-changed"))


def seven_of_hearts(trial: Trial) -> None:
    seven = trial.load().c7
    trial.expect(read(seven, "valeur"), 7)
    trial.expect(read(seven, "couleur"), "coeur")


def pile_structure(trial: Trial) -> None:
    answer = str(trial.load().structure_du_tas).lower().split()
    if answer not in (["file"], ["une", "file"]):
        trial.fail(trial.say("other-structure"))


def quiet_import(trial: Trial) -> None:
    require_quiet_import(trial, ["Carte", "initialiser", "comparer"])
