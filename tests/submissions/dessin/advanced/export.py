"""L'écriture en SVG : chaque forme est tracée à l'origine, puis mise en place."""

from pathlib import Path
from xml.etree import ElementTree as ET

from formes import Visiteur

MARGE = 15
STYLE = """
.fond { fill: ivory; }
#formes { stroke: navy; stroke-width: 1.5; fill: none; }
#formes .point { fill: crimson; stroke: none; }
"""


class Coins(Visiteur):
    """Deux coins opposés de la boîte qui contient la forme."""

    def visiter_point(self, p):
        return (p.x, p.y), (p.x, p.y)

    def visiter_droite(self, d):
        return (d.x1, d.y1), (d.x2, d.y2)

    def visiter_carre(self, c):
        return (c.x, c.y), (c.x + c.cote, c.y + c.cote)

    def visiter_rectangle(self, r):
        return (r.x, r.y), (r.x + r.largeur, r.y + r.hauteur)

    def visiter_cercle(self, c):
        return (c.x - c.rayon, c.y - c.rayon), (c.x + c.rayon, c.y + c.rayon)


class Traceur(Visiteur):
    def __init__(self, calque: ET.Element) -> None:
        self._calque = calque

    def _placer(self, x, y, balise: str, /, **attributs: str) -> ET.Element:
        groupe = ET.SubElement(self._calque, "g", transform=f"translate({x}, {y})")
        return ET.SubElement(groupe, balise, attributs)

    def visiter_point(self, p):
        losange = self._placer(
            p.x, p.y, "rect", x="-2", y="-2", width="4", height="4", transform="rotate(45)"
        )
        losange.set("class", "point")

    def visiter_droite(self, d):
        self._placer(d.x1, d.y1, "path", d=f"m0 0l{d.x2 - d.x1},{d.y2 - d.y1}")

    def visiter_carre(self, c):
        carre = self._placer(
            c.x, c.y, "polygon", points="0,0 0,1 1,1 1,0", transform=f"scale({c.cote})"
        )
        carre.set("vector-effect", "non-scaling-stroke")

    def visiter_rectangle(self, r):
        self._placer(r.x, r.y, "path", d=f"M0,0h{r.largeur}v{r.hauteur}H0z")

    def visiter_cercle(self, c):
        r = c.rayon
        self._placer(c.x, c.y, "path", d=f"M{-r} 0A{r} {r} 0 1 0 {r} 0a{r} {r} 0 1 0 {-2 * r} 0Z")


def cadre(dessin) -> dict[str, str]:
    coins = [coin for forme in dessin for coin in forme.accepter(Coins())] or [(0, 0)]
    xs, ys = zip(*coins)
    return {
        "x": str(min(xs) - MARGE),
        "y": str(min(ys) - MARGE),
        "width": str(max(xs) - min(xs) + 2 * MARGE),
        "height": str(max(ys) - min(ys) + 2 * MARGE),
    }


def sauvegarder(dessin, chemin) -> None:
    vue = cadre(dessin)
    racine = ET.Element(
        "svg", xmlns="http://www.w3.org/2000/svg", viewBox=" ".join(vue.values()), width="20cm"
    )
    ET.SubElement(racine, "title").text = f"Dessin à {len(dessin)} forme(s)"
    ET.SubElement(ET.SubElement(racine, "defs"), "style").text = STYLE
    ET.SubElement(racine, "rect", vue | {"class": "fond"})
    traceur = Traceur(ET.SubElement(racine, "g", id="formes"))
    for forme in dessin:
        forme.accepter(traceur)
    ET.indent(racine)
    Path(chemin).write_bytes(ET.tostring(racine, encoding="utf-8", xml_declaration=True))
