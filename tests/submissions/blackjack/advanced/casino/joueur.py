from abc import ABC, abstractmethod
from enum import Enum, auto

from .carte import Carte


class Envie(Enum):
    TIRER = auto()
    RESTER = auto()


class Participant(ABC):
    """Une main de cartes, lisible de dehors mais modifiable seulement de dedans."""

    __slots__ = ("__cartes",)

    def __init__(self) -> None:
        self._vider()

    @property
    def main(self) -> list[Carte]:
        return list(self.__cartes)

    def __len__(self) -> int:
        return len(self.__cartes)

    def recevoir(self, carte: Carte) -> None:
        self.__cartes += (carte,)

    def valeur_main(self) -> int:
        return sum(map(int, self.__cartes))

    def est_elimine(self) -> bool:
        return self.valeur_main() > 21

    def est_engage(self) -> bool:
        return not self.est_elimine() and self._veut_une_carte()

    def _vider(self) -> None:
        self.__cartes: tuple[Carte, ...] = ()

    @abstractmethod
    def _veut_une_carte(self) -> bool: ...


class Joueur(Participant):
    __slots__ = ("_nom", "_points", "_envie")

    def __init__(self, nom: str) -> None:
        super().__init__()
        self._nom, self._points, self._envie = nom, 0, Envie.TIRER

    @property
    def nom(self) -> str:
        return self._nom

    @property
    def score(self) -> int:
        return self._points

    def rester(self) -> None:
        self._envie = Envie.RESTER

    def continuer(self) -> None:
        self._envie = Envie.TIRER

    def recommencer(self) -> None:
        self._vider()
        self.continuer()

    def feliciter(self) -> None:
        self._points += 1

    def _veut_une_carte(self) -> bool:
        return self._envie is Envie.TIRER
