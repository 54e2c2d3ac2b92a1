import random

from carte import Carte, jeu_complet
from joueur import Joueur

MAX_JOUEURS = 5
SEUIL_DE_LA_BANQUE = 17


class Donneur(Joueur):
    """Runs the table, and plays at it as the bank."""

    def __init__(self, joueurs: list[Joueur]) -> None:
        if not 1 <= len(joueurs) <= MAX_JOUEURS:
            raise ValueError(f"il faut de 1 à {MAX_JOUEURS} joueurs")
        super().__init__("Banque")
        self.joueurs = list(joueurs)
        self.paquet = jeu_complet()

    def participants(self) -> list[Joueur]:
        """In the order in which they are served."""
        return [*self.joueurs, self]

    def est_engage(self) -> bool:
        return self.valeur_main() < SEUIL_DE_LA_BANQUE

    def melanger(self) -> None:
        random.shuffle(self.paquet)

    def nouvelle_partie(self, paquet: list[Carte] | None = None) -> None:
        for participant in self.participants():
            participant.rendre_ses_cartes()
        if paquet is None:
            self.paquet = jeu_complet()
            self.melanger()
        else:
            self.paquet = list(paquet)

    def donner_carte(self, joueur: Joueur) -> None:
        joueur.recevoir(self.paquet.pop(0))

    def jouer_tour(self) -> None:
        for participant in self.participants():
            if participant.est_engage():
                self.donner_carte(participant)

    def nombre_engages(self) -> int:
        return sum(participant.est_engage() for participant in self.participants())

    def est_finie(self) -> bool:
        tous_elimines = all(joueur.est_elimine() for joueur in self.joueurs)
        return self.est_elimine() or tous_elimines or self.nombre_engages() == 0

    def gagnants(self) -> list[Joueur]:
        if not self.est_finie():
            return []
        en_lice = [joueur for joueur in self.participants() if not joueur.est_elimine()]
        if self.est_elimine():
            return en_lice
        meilleure = max(joueur.valeur_main() for joueur in en_lice)
        return [joueur for joueur in en_lice if joueur.valeur_main() == meilleure]

    def marquer_points(self) -> None:
        for gagnant in self.gagnants():
            gagnant.score += 1
