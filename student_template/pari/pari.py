"""Pari sur deux cartes. / Betting on two cards."""

from jeu_de_cartes import initialiserJeuDeCarte, pigerDeuxCartes


def estUnePaire(carte1: int, carte2: int) -> bool:
    """Les deux cartes ont-elles la même valeur ? / Do the two cards have the same rank?"""
    return False  # À compléter / To do


def sontMemeCouleur(carte1: int, carte2: int) -> bool:
    """Sont-elles de la même couleur ? / Are they of the same suit?"""
    return False  # À compléter / To do


def estUneSequence(carte1: int, carte2: int) -> bool:
    """Leurs valeurs se suivent-elles ? / Do their ranks follow each other?"""
    return False  # À compléter / To do


def afficherCarte(carte: int) -> None:
    """Affiche par exemple « valet carreau ». / Prints, for example, "valet carreau"."""
    print(carte)  # À compléter / To do


# Ajoutez une fonction par saisie à valider. / Add one function for each validated input.


def main() -> None:
    initialiserJeuDeCarte(int(input("Entrez un nombre entier pour initialiser le jeu : ")))
    # À remplacer par le jeu / Replace with the game
    cartes = pigerDeuxCartes()
    afficherCarte(cartes // 100)
    afficherCarte(cartes % 100)


if __name__ == "__main__":
    main()
