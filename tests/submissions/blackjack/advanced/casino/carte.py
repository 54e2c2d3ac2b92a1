from dataclasses import dataclass
from itertools import product
from typing import ClassVar, Self


@dataclass(frozen=True, slots=True)
class Carte:
    HAUTEURS: ClassVar = (*map(str, range(2, 11)), "valet", "dame", "roi", "as")
    SYMBOLES: ClassVar = {"pique": "♠", "coeur": "♥", "carreau": "♦", "trefle": "♣"}

    hauteur: str
    couleur: str

    def __post_init__(self) -> None:
        if self.hauteur not in self.HAUTEURS or self.couleur not in self.SYMBOLES:
            raise ValueError(f"carte inconnue : {self!r}")

    @classmethod
    def toutes(cls) -> list[Self]:
        return [cls(*paire) for paire in product(cls.HAUTEURS, cls.SYMBOLES)]

    def __int__(self) -> int:
        match self.hauteur:
            case "valet" | "dame" | "roi" | "as":
                return 10
            case nombre:
                return int(nombre)

    def __str__(self) -> str:
        return self.hauteur + self.SYMBOLES[self.couleur]
