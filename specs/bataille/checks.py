from itertools import combinations, permutations, product

from graders import Trial, for_all, make, read, require_quiet_import

SUITS = ["coeur", "carreau", "trefle", "pique"]
VALUES = range(2, 15)
Card = tuple[int, str]
CARD = f"tuple[int 2..14, {' | '.join(map(repr, SUITS))}]"


@for_all(CARD, CARD, examples=[((2, "coeur"), (14, "pique"))])
def card(trial: Trial, first: Card, second: Card) -> None:
    program = trial.load()
    made = [program.Carte(*first), program.Carte(*second)]
    for one, (value, suit) in zip(made, (first, second), strict=True):
        trial.expect(one.valeur, value)
        trial.expect(one.couleur, suit)


def deck(trial: Trial) -> None:
    made = trial.load().initialiser()
    trial.expect(read(made, "#"), 52, trial.say("deck-size"))
    values, suits = read(made, "*.valeur"), read(made, "*.couleur")
    for value, suit in product(VALUES, SUITS):
        if (value, suit) not in zip(values, suits, strict=False):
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


SUIT_PAIRS = [("coeur", "coeur"), ("carreau", "trefle"), ("trefle", "carreau"), ("pique", "coeur")]


@for_all(examples=[*combinations(VALUES, 2)])
def compare(trial: Trial, low: int, high: int) -> None:
    duels = [
        duel
        for one, other in SUIT_PAIRS
        for duel in (((low, one), (high, other), -1), ((high, one), (low, other), 1))
    ]
    _compare(trial, duels)
    if (low, high) == (13, 14):
        _leaves_cards_alone(trial)


def _leaves_cards_alone(trial: Trial) -> None:
    program = trial.load()
    first, second = program.Carte(2, "coeur"), program.Carte(3, "pique")
    before = [read(one, "valeur") for one in (first, second)]
    program.comparer(first, second)
    for one, value in zip((first, second), before, strict=True):
        trial.expect(one.valeur, value, trial.say("card-changed"))


@for_all(examples=[(value,) for value in VALUES])
def tie(trial: Trial, value: int) -> None:
    _compare(trial, [((value, one), (value, other), 0) for one, other in permutations(SUITS, 2)])


def _compare(trial: Trial, duels: list[tuple[Card, Card, int]]) -> None:
    """A wrong duel is played again on its own, so that the report shows it alone."""
    program = trial.load()
    for first, second, expected in duels:
        cards = make("Carte", *first), make("Carte", *second)
        if repr(program.comparer(*cards)) != repr(expected):
            program = trial.load()
            trial.expect(program.comparer(*cards), expected)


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
