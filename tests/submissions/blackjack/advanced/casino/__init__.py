"""Une table de blackjack simplifié."""

from .carte import Carte
from .donneur import Donneur
from .joueur import Joueur

__all__ = ["Carte", "Donneur", "Joueur"]
