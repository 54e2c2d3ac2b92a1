"""The shapes and the drawing. Nothing here knows how a drawing is saved."""


class Forme:
    """Anything that has a position."""

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def deplacer(self, dx: float, dy: float) -> None:
        self.x += dx
        self.y += dy


class Point(Forme):
    def modifier(self, x: float, y: float) -> None:
        self.x, self.y = x, y


class Droite(Forme):
    def __init__(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.modifier(x1, y1, x2, y2)

    def modifier(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.x1, self.y1, self.x2, self.y2 = x1, y1, x2, y2

    def deplacer(self, dx: float, dy: float) -> None:
        self.modifier(self.x1 + dx, self.y1 + dy, self.x2 + dx, self.y2 + dy)


class Carre(Forme):
    def __init__(self, x: float, y: float, cote: float) -> None:
        self.modifier(x, y, cote)

    def modifier(self, x: float, y: float, cote: float) -> None:
        self.x, self.y, self.cote = x, y, cote


class Rectangle(Forme):
    def __init__(self, x: float, y: float, largeur: float, hauteur: float) -> None:
        self.modifier(x, y, largeur, hauteur)

    def modifier(self, x: float, y: float, largeur: float, hauteur: float) -> None:
        self.x, self.y, self.largeur, self.hauteur = x, y, largeur, hauteur


class Cercle(Forme):
    def __init__(self, x: float, y: float, rayon: float) -> None:
        self.modifier(x, y, rayon)

    def modifier(self, x: float, y: float, rayon: float) -> None:
        self.x, self.y, self.rayon = x, y, rayon


class Dessin:
    def __init__(self) -> None:
        self.formes: list[Forme] = []

    def ajouter(self, forme: Forme) -> None:
        self.formes.append(forme)

    def supprimer(self, forme: Forme) -> None:
        self.formes = [autre for autre in self.formes if autre is not forme]
