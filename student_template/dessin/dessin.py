"""Dessin vectoriel. / Vector drawing.

Tout est à compléter. / Everything is left to do.
"""


class Forme:
    def deplacer(self, dx: float, dy: float) -> None:
        pass


class Point(Forme):
    def __init__(self, x: float, y: float) -> None:
        pass

    def modifier(self, x: float, y: float) -> None:
        pass


# À ajouter / To add: Droite, Carre, Rectangle, Cercle


class Dessin:
    def __init__(self) -> None:
        """Attribut / Attribute: formes."""

    def ajouter(self, forme: Forme) -> None:
        pass

    def supprimer(self, forme: Forme) -> None:
        pass


def dessin_exemple() -> Dessin:
    return Dessin()


def sauvegarder(dessin: Dessin, chemin: str) -> None:
    pass


if __name__ == "__main__":
    sauvegarder(dessin_exemple(), "dessin.svg")
