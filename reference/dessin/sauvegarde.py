"""Saving as SVG. This file depends on the shapes, and they do not depend on it."""

from formes import Carre, Cercle, Dessin, Droite, Forme, Rectangle

DEBUT = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">'
STYLE = '<g stroke="black" stroke-width="2" fill="none">'


def balise(f: Forme) -> str:
    if isinstance(f, Droite):
        return f'<line x1="{f.x1}" y1="{f.y1}" x2="{f.x2}" y2="{f.y2}"/>'
    if isinstance(f, Carre):
        return f'<rect x="{f.x}" y="{f.y}" width="{f.cote}" height="{f.cote}"/>'
    if isinstance(f, Rectangle):
        return f'<rect x="{f.x}" y="{f.y}" width="{f.largeur}" height="{f.hauteur}"/>'
    if isinstance(f, Cercle):
        return f'<circle cx="{f.x}" cy="{f.y}" r="{f.rayon}"/>'
    return f'<circle cx="{f.x}" cy="{f.y}" r="1"/>'


def sauvegarder(dessin: Dessin, chemin: str) -> None:
    balises = [balise(forme) for forme in dessin.formes]
    with open(chemin, "w", encoding="utf-8") as fichier:
        fichier.write("\n".join([DEBUT, STYLE, *balises, "</g></svg>"]))
