- id: arguments-swapped
  checks: [rule.card]
  hint:
    fr: "La valeur et la couleur sont inversées : Carte reçoit d'abord la valeur."
    en: "The value and the suit are swapped: Carte takes the value first."
  edits:
    - old: "val: int, coul: str"
      new: "coul, val"
    - old: "Carte(valeur, couleur)"
      new: "Carte(couleur, valeur)"

- id: no-aces
  checks: [rule.deck]
  hint:
    fr: "Il manque les as : range s'arrête juste avant sa seconde borne."
    en: "The aces are missing: range stops just short of its second bound."
  edits:
    - old: "range(2, 15)"
      new: "range(2, 14)"

- id: values-from-1
  checks: [rule.deck]
  hint:
    fr: Vos valeurs commencent à 1. Ici, elles vont de 2 à 14, car l'as est la carte la plus forte.
    en: Your values start at 1. Here they run from 2 to 14, as the ace is the strongest card.
  edits:
    - old: "range(2, 15)"
      new: "range(1, 14)"
  variants:
    - - old: "range(2, 15)"
        new: "range(1, 15)"

- id: shared-list
  checks: [rule.new-deck]
  hint:
    fr: "La liste est créée une seule fois, hors de la fonction ou comme valeur par défaut : tous les appels la partagent."
    en: "The list is made only once, outside the function or as a default value: every call shares it."
  edits:
    - old: "def initialiser() -> list[Carte]:\n    jeu = []"
      new: "def initialiser(jeu=[]):"

- id: signs-swapped
  checks: [rule.compare]
  hint:
    fr: "1 et -1 sont inversés : 1 signifie que la première carte est la plus forte."
    en: "1 and -1 are swapped: 1 means that the first card is the stronger."
  edits:
    - old: "def comparer(carte1: Carte, carte2: Carte)"
      new: "def comparer(carte2, carte1)"

- id: difference-returned
  checks: [rule.compare]
  hint:
    fr: Vous renvoyez l'écart entre les valeurs, alors que seul son signe est demandé.
    en: You return the gap between the values, when only its sign is wanted.
  edits:
    - old: "    if carte1.valeur > carte2.valeur:"
      new: "    return carte1.valeur - carte2.valeur\n    if carte1.valeur > carte2.valeur:"

- id: tie-forgotten
  checks: [rule.tie]
  hint:
    fr: "Le cas d'égalité n'est jamais atteint : il y a trois résultats possibles, et non deux."
    en: "The tie is never reached: there are three possible results, not two."
  edits:
    - old: "    return 0"
      new: "    return -1"
  variants:
    - - old: "    return 0"
        new: "    return 1"
