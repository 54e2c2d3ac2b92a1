"""Builds the example drawing, saves it and opens it in a browser."""

import tempfile
import webbrowser
from pathlib import Path

from formes import Carre, Dessin, Droite
from sauvegarde import sauvegarder


def dessin_exemple() -> Dessin:
    dessin = Dessin()
    dessin.ajouter(Droite(100, 120, 170, 40))
    dessin.ajouter(Droite(170, 40, 240, 120))
    dessin.ajouter(Carre(100, 120, 140))
    porte = Carre(150, 220, 40)
    dessin.ajouter(porte)
    dessin.supprimer(porte)
    return dessin


if __name__ == "__main__":
    chemin = Path(tempfile.mkdtemp(), "dessin.svg")
    sauvegarder(dessin_exemple(), str(chemin))
    print("Dessin enregistré dans", chemin)
    webbrowser.open(chemin.as_uri())
