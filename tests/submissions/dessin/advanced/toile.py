"""Le dessin : des formes rangées dans l'ordre de leur arrivée."""

from collections import deque
from typing import Self

from formes import Carre, Droite, Forme


class Dessin:
    def __init__(self) -> None:
        self.__calques: deque[Forme] = deque()

    @property
    def formes(self) -> list[Forme]:
        return [*self]

    def __iter__(self):
        return iter(self.__calques)

    def __len__(self) -> int:
        return len(self.__calques)

    def ajouter(self, forme: Forme) -> Self:
        self.__calques.append(forme)
        return self

    def supprimer(self, forme: Forme) -> Self:
        del self.__calques[[*map(id, self)].index(id(forme))]
        return self


def dessin_exemple() -> Dessin:
    jumeau = Carre(-20, -20, 40)
    return (
        Dessin()
        .ajouter(Droite(-50.5, 0, 50.5, 0))
        .ajouter(Droite(0, -50.5, 0, 50.5))
        .ajouter(Carre(-20, -20, 40))
        .ajouter(jumeau)
        .supprimer(jumeau)
    )
