"""Les cartes fournies : ne les modifiez pas. / The supplied cards: do not change them."""

from random import Random

COULEURS = ["coeur", "carreau", "trefle", "pique"]
FIGURES = {11: "valet", 12: "dame", 13: "roi", 14: "as"}
GERME_DU_MATCH_NUL = -1


class Carte:
    def __init__(self, val: int, coul: str) -> None:
        self.valeur = val
        self.couleur = coul

    def __repr__(self) -> str:
        return f"{FIGURES.get(self.valeur, self.valeur)} de {self.couleur}"


def paquet_melange(germe: int) -> list[Carte]:
    """Un même germe donne le même ordre. / The same seed gives the same order."""
    hasard = Random(germe)
    paquet = [Carte(valeur, couleur) for couleur in COULEURS for valeur in range(2, 15)]
    if germe == GERME_DU_MATCH_NUL:
        paquet.sort(key=lambda carte: carte.valeur)
        return [paquet[n] for n in (4, 0, 1, 5, 2, 3)] + paquet[6:]
    # Unlike shuffle(), random() is promised to stay the same in every version of Python.
    return sorted(paquet, key=lambda _: hasard.random())
