from collections import deque
from random import SystemRandom

from .carte import Carte
from .joueur import Joueur


class TableInvalide(ValueError):
    """Trop de joueurs, ou pas assez."""


class Donneur(Joueur):
    __slots__ = ("_joueurs", "_sabot")
    _hasard = SystemRandom()

    def __init__(self, joueurs: list[Joueur]) -> None:
        if len(joueurs) not in range(1, 6):
            raise TableInvalide(f"{len(joueurs)} joueurs")
        super().__init__("La banque")
        self._joueurs = tuple(joueurs)
        self._sabot = deque(Carte.toutes())

    @property
    def paquet(self) -> list[Carte]:
        return list(self._sabot)

    def __iter__(self):
        """Toute la table, dans l'ordre du service."""
        yield from self._joueurs
        yield self

    def _veut_une_carte(self) -> bool:
        return self.valeur_main() < 17

    def melanger(self) -> None:
        self._sabot = deque(self._hasard.sample(self.paquet, len(self._sabot)))

    def nouvelle_partie(self, paquet: list[Carte] | None = None) -> None:
        for participant in self:
            participant.recommencer()
        self._sabot = deque(Carte.toutes() if paquet is None else paquet)
        if paquet is None:
            self.melanger()

    def donner_carte(self, joueur: Joueur) -> None:
        joueur.recevoir(self._sabot.popleft())

    def _engages(self) -> list[Joueur]:
        return [participant for participant in self if participant.est_engage()]

    def jouer_tour(self) -> None:
        if self.est_finie():
            raise RuntimeError("la partie est finie")
        for participant in self._engages():
            self.donner_carte(participant)

    def nombre_engages(self) -> int:
        return len(self._engages())

    def _verdict(self) -> list[Joueur] | None:
        survivants = [participant for participant in self if not participant.est_elimine()]
        match self.est_elimine(), len(survivants), self.nombre_engages():
            case (True, _, _) | (False, 1, _):
                return survivants
            case False, _, 0:
                record = max(map(Joueur.valeur_main, survivants))
                return [s for s in survivants if s.valeur_main() == record]
        return None

    def est_finie(self) -> bool:
        return self._verdict() is not None

    def gagnants(self) -> list[Joueur]:
        return (self._verdict() or [])[::-1]

    def marquer_points(self) -> None:
        for gagnant in self.gagnants():
            gagnant.feliciter()
