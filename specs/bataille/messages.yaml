deck-size: {fr: Le jeu doit compter 52 cartes., en: The deck must have 52 cards.}
card-absent:
  fr: Il manque au jeu la carte de valeur {value} et de couleur {suit}.
  en: The deck lacks the card of value {value} and suit {suit}.
not-a-list:
  fr: initialiser doit renvoyer une liste, et non un objet de type {kind}.
  en: initialiser must return a list, not an object of type {kind}.
same-list:
  fr: Les deux appels renvoient une seule et même liste. Modifier l'une modifie l'autre.
  en: Both calls return one and the same list. Changing one changes the other.
card-changed: {fr: comparer ne doit pas modifier les cartes., en: comparer must not change the cards.}
other-structure:
  fr: Ce n'est pas la structure qui convient le mieux.
  en: That is not the structure that fits best.
