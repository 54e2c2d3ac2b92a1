"""Blackjack.

Tout est à compléter. / Everything is left to do.
"""


class Carte:
    def __init__(self, hauteur: str, couleur: str) -> None:
        """Par exemple / For example: Carte("roi", "pique")."""


class Joueur:
    def __init__(self, nom: str) -> None:
        """Attributs / Attributes: nom, main, score."""

    def recevoir(self, carte: Carte) -> None:
        pass

    def valeur_main(self) -> int:
        return 0

    def est_elimine(self) -> bool:
        return False

    def rester(self) -> None:
        pass

    def continuer(self) -> None:
        pass

    def est_engage(self) -> bool:
        return False


class Donneur(Joueur):
    def __init__(self, joueurs: list[Joueur]) -> None:
        """Attribut en plus / One more attribute: paquet."""

    def melanger(self) -> None:
        pass

    def nouvelle_partie(self, paquet: list[Carte] | None = None) -> None:
        pass

    def donner_carte(self, joueur: Joueur) -> None:
        pass

    def jouer_tour(self) -> None:
        pass

    def nombre_engages(self) -> int:
        return 0

    def est_finie(self) -> bool:
        return False

    def gagnants(self) -> list[Joueur]:
        return []

    def marquer_points(self) -> None:
        pass


if __name__ == "__main__":
    print("Une partie à deux joueurs : à écrire. / A two-player game: to do.")
