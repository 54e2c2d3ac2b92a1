"""Des cartes immuables, égales dès qu'elles ont la même force."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from itertools import product, starmap


class Enseigne(StrEnum):
    PIQUE = auto()
    COEUR = auto()
    CARREAU = auto()
    TREFLE = auto()


class Structure(Enum):
    LIFO = "pile"
    FIFO = "file"


@dataclass(frozen=True, slots=True, order=True, init=False, repr=False)
class Carte:
    _force: int
    _enseigne: Enseigne = field(compare=False)

    def __init__(self, val: int, coul: str) -> None:
        if val not in range(2, 15):
            raise ValueError(f"valeur impossible : {val!r}")
        object.__setattr__(self, "_force", val)
        object.__setattr__(self, "_enseigne", Enseigne(coul))

    @property
    def valeur(self) -> int:
        return self._force

    @property
    def couleur(self) -> str:
        return self._enseigne.value

    def __repr__(self) -> str:
        match self._enseigne:
            case Enseigne.COEUR | Enseigne.CARREAU:
                return f"\033[31m{self.valeur} de {self.couleur}\033[0m"
            case _:
                return f"{self.valeur} de {self.couleur}"


def initialiser() -> list[Carte]:
    return [*starmap(Carte, product(range(14, 1, -1), Enseigne))]


def comparer(carte1: Carte, carte2: Carte) -> int:
    return (carte1 > carte2) - (carte1 < carte2)


c7: Carte = Carte(coul="coeur", val=7)
structure_du_tas = Structure.FIFO.value

# Mes essais
assert len(initialiser()) == 52
print(c7, [comparer(c7, carte) for carte in initialiser()[::4]])

if __name__ == "__main__":
    sys.exit(comparer(c7, Carte(7, "pique")))
