"""La bataille : une partie entière. / War: the whole game."""

from cartes import Carte, paquet_melange


class Partie:
    def __init__(self, paquet: list[Carte]) -> None:
        """Distribue le paquet. / Deals the deck."""
        self.tas1: list[Carte] = []  # À compléter / To do
        self.tas2: list[Carte] = []
        self.nb_plis = 0

    def jouer_pli(self) -> int:
        """Joue un pli, batailles comprises. / Plays one trick, wars included."""
        return 0  # À compléter / To do

    def est_finie(self) -> bool:
        return True  # À compléter / To do

    def jouer(self) -> int:
        """Joue jusqu'à la fin. / Plays to the end."""
        return 0  # À compléter / To do


def main() -> None:
    germe = int(input("Germe : "))
    partie = Partie(paquet_melange(germe))
    print(partie.tas1)  # À remplacer / To replace


if __name__ == "__main__":
    main()
