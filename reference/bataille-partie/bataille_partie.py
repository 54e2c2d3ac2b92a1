"""The whole game of war. Index 0 is the top of a pile."""

from cartes import Carte, paquet_melange

MAX_PLIS = 10_000
NUL = 0


class Partie:
    def __init__(self, paquet: list[Carte]) -> None:
        self.tas1 = paquet[0::2]
        self.tas2 = paquet[1::2]
        self.nb_plis = 0
        self.bloquee = False

    def jouer_pli(self) -> int:
        """Plays one trick, wars included, and returns who takes it."""
        self.nb_plis += 1
        posees = 1  # How many cards each player has laid down; the last one is face up.
        while self.tas1[posees - 1].valeur == self.tas2[posees - 1].valeur:
            posees += 2
            if len(self.tas1) < posees or len(self.tas2) < posees:
                return self.abandonner(posees)
        if self.tas1[posees - 1].valeur > self.tas2[posees - 1].valeur:
            ramasser(self.tas1, self.tas2, posees)
            return 1
        ramasser(self.tas2, self.tas1, posees)
        return 2

    def abandonner(self, necessaires: int) -> int:
        """Ends a war that at least one player lacks the cards to fight."""
        if len(self.tas1) >= necessaires:
            ramasser(self.tas1, self.tas2, necessaires)
            return 1
        if len(self.tas2) >= necessaires:
            ramasser(self.tas2, self.tas1, necessaires)
            return 2
        self.bloquee = True
        return NUL

    def est_finie(self) -> bool:
        return not self.tas1 or not self.tas2 or self.bloquee or self.nb_plis >= MAX_PLIS

    def jouer(self) -> int:
        """Plays to the end, and returns the winner."""
        while not self.est_finie():
            self.jouer_pli()
        if not self.tas2:
            return 1
        if not self.tas1:
            return 2
        return NUL


def ramasser(gagnant: list[Carte], perdant: list[Carte], nombre: int) -> None:
    """The top cards of both piles go under the winner's, the winner's own first."""
    pli = gagnant[:nombre] + perdant[:nombre]
    del gagnant[:nombre]
    del perdant[:nombre]
    gagnant.extend(pli)


def main() -> None:
    partie = Partie(paquet_melange(int(input("Germe : "))))
    a_afficher = int(input("Nombre de plis à afficher : "))
    while partie.nb_plis < a_afficher and not partie.est_finie():
        duel = f"{partie.tas1[0]} contre {partie.tas2[0]}"
        partie.jouer_pli()
        print(f"Pli {partie.nb_plis} : {duel}, tas {len(partie.tas1)} et {len(partie.tas2)}")
    gagnant = partie.jouer()
    if gagnant == NUL:
        print(f"Match nul en {partie.nb_plis} plis.")
    else:
        print(f"Le joueur {gagnant} gagne en {partie.nb_plis} plis.")


if __name__ == "__main__":
    main()
