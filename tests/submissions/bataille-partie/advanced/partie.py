"""Les règles de la bataille."""

from collections import deque
from enum import IntEnum
from functools import wraps
from typing import Final

from camp import Camp


class Issue(IntEnum):
    NULLE = 0
    PREMIER = 1
    SECOND = 2


def compte_un_pli(methode):
    @wraps(methode)
    def comptee(self):
        self._plis += 1
        return methode(self)

    return comptee


class Partie:
    __slots__ = ("_camps", "_plis", "_bloquee")
    LIMITE: Final = 10_000

    def __init__(self, paquet) -> None:
        self._camps = tuple(Camp(deque(paquet[debut::2])) for debut in (0, 1))
        self._plis = 0
        self._bloquee = False

    tas1 = property(lambda self: self._camps[0].tas.copy())
    tas2 = property(lambda self: self._camps[1].tas.copy())
    nb_plis = property(lambda self: self._plis)

    @compte_un_pli
    def jouer_pli(self) -> Issue:
        un, deux = self._camps
        nombre = 1
        while not (ecart := un.poser(nombre) - deux.poser(nombre)):
            nombre = 2
            match len(un) >= nombre, len(deux) >= nombre:
                case False, False:
                    un.reprendre()
                    deux.reprendre()
                    self._bloquee = True
                    return Issue.NULLE
                case True, False:
                    return self._attribuer(Issue.PREMIER, forfait=True)
                case False, True:
                    return self._attribuer(Issue.SECOND, forfait=True)
        return self._attribuer(Issue.PREMIER if ecart > 0 else Issue.SECOND)

    def _attribuer(self, issue: Issue, *, forfait: bool = False) -> Issue:
        gagnant, perdant = self._camps[issue - 1], self._camps[2 - issue]
        if forfait:
            perdant.poser(len(perdant))
            gagnant.ramasser(perdant, gagnant)
        else:
            gagnant.ramasser(gagnant, perdant)
        return issue

    def est_finie(self) -> bool:
        return self._bloquee or self._plis >= self.LIMITE or not all(self._camps)

    def jouer(self) -> Issue:
        while not self.est_finie():
            self.jouer_pli()
        match [len(camp) for camp in self._camps]:
            case [_, 0]:
                return Issue.PREMIER
            case [0, _]:
                return Issue.SECOND
        return Issue.NULLE
