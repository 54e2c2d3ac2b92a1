"""La géométrie, qui ne connaît aucun format de fichier."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, replace
from typing import ClassVar


class Visiteur(ABC):
    """Une opération définie pour chaque sorte de forme."""

    @abstractmethod
    def visiter_point(self, point): ...

    @abstractmethod
    def visiter_droite(self, droite): ...

    @abstractmethod
    def visiter_carre(self, carre): ...

    @abstractmethod
    def visiter_rectangle(self, rectangle): ...

    @abstractmethod
    def visiter_cercle(self, cercle): ...


class Forme(ABC):
    __slots__ = ()
    ANCRES: ClassVar = (("x", "y"),)
    TAILLES: ClassVar = ()

    def __post_init__(self) -> None:
        if any(getattr(self, taille) <= 0 for taille in self.TAILLES):
            raise ValueError(f"taille impossible : {self!r}")

    def deplacer(self, dx: float, dy: float) -> None:
        decale = replace(self, **{
            nom: getattr(self, nom) + pas
            for ancre in self.ANCRES
            for nom, pas in zip(ancre, (dx, dy))
        })
        self._imiter(decale)

    def modifier(self, *valeurs: float, **nommees: float) -> None:
        self._imiter(type(self)(*valeurs, **nommees))

    def _imiter(self, modele: "Forme") -> None:
        for champ in fields(self):
            setattr(self, champ.name, getattr(modele, champ.name))

    @abstractmethod
    def accepter(self, visiteur: Visiteur): ...


@dataclass(slots=True)
class Point(Forme):
    x: float
    y: float

    def accepter(self, visiteur):
        return visiteur.visiter_point(self)


@dataclass(slots=True)
class Droite(Forme):
    ANCRES: ClassVar = (("x1", "y1"), ("x2", "y2"))
    x1: float
    y1: float
    x2: float
    y2: float

    def accepter(self, visiteur):
        return visiteur.visiter_droite(self)


@dataclass(slots=True)
class Surface(Forme):
    x: float
    y: float


@dataclass(slots=True)
class Carre(Surface):
    TAILLES: ClassVar = ("cote",)
    cote: float

    def accepter(self, visiteur):
        return visiteur.visiter_carre(self)


@dataclass(slots=True)
class Rectangle(Surface):
    TAILLES: ClassVar = ("largeur", "hauteur")
    largeur: float
    hauteur: float

    def accepter(self, visiteur):
        return visiteur.visiter_rectangle(self)


@dataclass(slots=True)
class Cercle(Surface):
    TAILLES: ClassVar = ("rayon",)
    rayon: float

    def accepter(self, visiteur):
        return visiteur.visiter_cercle(self)
