"""La bataille : les cartes. / War: the cards."""


class Carte:
    def __init__(self, val: int, coul: str) -> None:
        """À compléter. / To do."""


def initialiser() -> list[Carte]:
    """Les 52 cartes du jeu. / The 52 cards of the deck."""
    return []  # À compléter / To do


def comparer(carte1: Carte, carte2: Carte) -> int:
    """1, 0 ou -1. / 1, 0 or -1."""
    return 0  # À compléter / To do
