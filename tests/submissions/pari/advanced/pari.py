"""Pari sur deux cartes, avec des saisies décorées et un peu de couleur."""

from __future__ import annotations

import functools
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum

import jeu_de_cartes as sabot

RANGS = ("As", *map(str, range(2, 11)), "Valet", "Dame", "Roi")
ENSEIGNES = ("Cœur", "Carreau", "Trèfle", "Pique")


class Encre(Enum):
    ROUGE = "1;31"
    VERT = "38;5;46"
    BLEU = "38;2;90;160;255"

    def __call__(self, texte: object) -> str:
        return f"\033[{self.value}m{texte}\033[0m"


@dataclass(frozen=True, slots=True)
class Carte:
    enseigne: int
    rang: int

    @classmethod
    @functools.cache
    def de(cls, numero: int) -> Carte:
        return cls(*divmod(numero, len(RANGS)))

    def __str__(self) -> str:
        encre = Encre.ROUGE if self.enseigne < 2 else Encre.BLEU
        return f"{RANGS[self.rang]} {encre(ENSEIGNES[self.enseigne])}"


def afficher_carte(carte: int, /) -> None:
    sys.stdout.write(str(Carte.de(carte)))


def est_une_paire(a: int, b: int, /) -> bool:
    return Carte.de(a).rang == Carte.de(b).rang


def sont_meme_couleur(a: int, b: int, /) -> bool:
    return Carte.de(a).enseigne == Carte.de(b).enseigne


def est_une_sequence(a: int, b: int, /) -> bool:
    return (a - b) % len(RANGS) in {1, len(RANGS) - 1}


class Pari(IntEnum):
    PAIRE = 1
    SEQUENCE = 2
    COULEUR = 3

    @property
    def cote(self) -> int:
        return 8 >> self.value

    @property
    def critere(self) -> Callable[[int, int], bool]:
        return (est_une_paire, est_une_sequence, sont_meme_couleur)[self - 1]


def demander(invite: str) -> str:
    print(invite, end=" ", flush=True)
    if not (ligne := sys.stdin.readline()):
        sys.exit(1)
    return ligne.strip()


def saisie(question: str, reproche: str):
    """Repose la question tant que la fonction décorée lève ValueError."""

    def decorer(valider):
        @functools.wraps(valider)
        def insister(*bornes):
            invite = "\n" + question.format(*bornes)
            while True:
                try:
                    return valider(demander(invite), *bornes)
                except ValueError:
                    invite = Encre.ROUGE("*** " + reproche.format(*bornes))

        return insister

    return decorer


@saisie("Entrez le montant dont vous disposez :", "Le montant doit être supérieur à 0 :")
def lire_fortune(texte: str) -> int:
    if (montant := int(texte)) <= 0:
        raise ValueError(texte)
    return montant


@saisie("Voulez-vous jouer une partie ?", "Vous devez répondre par o ou n :")
def lire_envie(texte: str) -> bool:
    match texte:
        case "o" | "n":
            return texte == "o"
        case _:
            raise ValueError(texte)


@saisie(
    "Quel pari voulez-vous faire ?\n1 : paire, 2 : séquence, 3 : même couleur =>",
    "Vous devez répondre par 1, 2 ou 3 :",
)
def lire_pari(texte: str) -> Pari:
    return Pari(int(texte))


@saisie("Entrez le montant de la mise (maximum: {0}):", "Le montant doit être entre 0 et {0} :")
def lire_mise(texte: str, plafond: int) -> int:
    if (mise := int(texte)) not in range(plafond + 1):
        raise ValueError(texte)
    return mise


def tirer() -> tuple[int, int]:
    cartes = divmod(sabot.piger_deux_cartes(), 100)
    for ordinal, carte in zip(("première", "deuxième"), cartes):
        time.sleep(0.3)
        print(f"\nVoici la {ordinal} carte : ", end="")
        afficher_carte(carte)
    print(end="\n\n")
    return cartes


def manches(fortune: int) -> Iterator[int]:
    """Produit la fortune du joueur après chaque manche."""
    while fortune and lire_envie():
        pari, mise = lire_pari(), lire_mise(fortune)
        fortune -= mise
        if pari.critere(*tirer()):
            fortune += (gain := mise * pari.cote)
            print(Encre.VERT(f"Bravo! Vous avez gagné {gain}$"))
        else:
            print(Encre.ROUGE("Désolé! Vous avez perdu votre mise!"))
        yield fortune


def main() -> int:
    sabot.initialiser_jeu_de_carte(
        int(demander("Entrez un nombre entier pour initialiser le jeu :"))
    )
    fortune = lire_fortune()
    for fortune in manches(fortune):
        print(f"Vous disposez maintenant de {Encre.BLEU(fortune)}$")
    if not fortune:
        print("Vous n'avez plus d'argent, vous ne pouvez continuer.")
    print(f"\nMerci d'avoir joué avec moi!\nVous quittez avec {fortune}$ en poche.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
