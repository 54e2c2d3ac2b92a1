"""Déroule une partie de bataille dans le terminal."""

import sys
import time

import cartes
from partie import Issue, Partie


def gras(texte: object) -> str:
    return f"\x1b[1m{texte}\x1b[22m"


def entier(invite: str) -> int:
    sys.stdout.write(f"{gras(invite)}: ")
    sys.stdout.flush()
    return int(sys.stdin.readline())


def main() -> None:
    partie = Partie(cartes.paquet_melange(entier("Germe")))
    visibles = entier("Nombre de plis à afficher")
    while partie.nb_plis < visibles and not partie.est_finie():
        gauche, droite = partie.tas1[0], partie.tas2[0]
        partie.jouer_pli()
        print(
            f"Pli {partie.nb_plis:>3}: {gauche!s:>16} contre {gras(droite)},"
            f"\ttas {len(partie.tas1):2} et {len(partie.tas2):2}"
        )
    time.sleep(0.5)
    match partie.jouer():
        case Issue.NULLE:
            verdict = "Match nul"
        case gagnant:
            verdict = f"Le joueur {gagnant:d} gagne"
    print(gras(f"\n{verdict} en {partie.nb_plis} plis.".upper()))
    sys.exit()


if __name__ == "__main__":
    main()
