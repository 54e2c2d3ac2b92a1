"""Sauvegarde le dessin d'exemple."""

import sys

from export import sauvegarder
from toile import dessin_exemple


def main(arguments: list[str]) -> int:
    match arguments:
        case []:
            sauvegarder(dessin_exemple(), "dessin.svg")
        case [chemin]:
            sauvegarder(dessin_exemple(), chemin)
        case _:
            print("usage : main.py [fichier]", file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
