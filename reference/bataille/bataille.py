"""The cards of the game of war."""

COULEURS = ["coeur", "carreau", "trefle", "pique"]


class Carte:
    def __init__(self, val: int, coul: str) -> None:
        self.valeur = val
        self.couleur = coul


def initialiser() -> list[Carte]:
    jeu = []
    for couleur in COULEURS:
        for valeur in range(2, 15):
            jeu.append(Carte(valeur, couleur))
    return jeu


def comparer(carte1: Carte, carte2: Carte) -> int:
    if carte1.valeur > carte2.valeur:
        return 1
    if carte1.valeur < carte2.valeur:
        return -1
    return 0


c7 = Carte(7, "coeur")

# Cards leave a pile at one end and join it at the other: first in, first out.
structure_du_tas = "file"

if __name__ == "__main__":
    from random import sample

    une, autre = sample(initialiser(), 2)
    print(f"{une.valeur} de {une.couleur} contre {autre.valeur} de {autre.couleur}")
    print("comparer renvoie", comparer(une, autre))
