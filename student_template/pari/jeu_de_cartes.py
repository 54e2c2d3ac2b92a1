"""Le jeu de cartes fourni : ne le modifiez pas. / The supplied deck: do not change it.

Il tire les mêmes cartes que java.util.Random. / It draws the same cards as java.util.Random.
"""

_MULTIPLICATEUR = 0x5DEECE66D
_MODULE = 2**48
_etat = _MULTIPLICATEUR


def initialiserJeuDeCarte(germe: int) -> None:
    """Un même germe donne les mêmes cartes. / The same seed gives the same cards."""
    global _etat
    _etat = (germe ^ _MULTIPLICATEUR) % _MODULE


def pigerDeuxCartes() -> int:
    """Deux cartes différentes : 2917 pour 29 et 17. / Two different cards: 2917 for 29 and 17."""
    deuxieme = int(52 * _hasard())
    premiere = int(51 * _hasard())
    if premiere >= deuxieme:
        premiere += 1
    return 100 * premiere + deuxieme


def _hasard() -> float:
    return (_bits(26) * 2**27 + _bits(27)) / 2**53


def _bits(nombre: int) -> int:
    global _etat
    _etat = (_etat * _MULTIPLICATEUR + 11) % _MODULE
    return _etat >> (48 - nombre)


initialiser_jeu_de_carte = initialiserJeuDeCarte
piger_deux_cartes = pigerDeuxCartes
