format: 2
title: {fr: "La bataille : les cartes", en: "War: the cards"}
points: 20
entry: bataille.py

recognise:
  words: [class Carte, initialiser(), comparer, structure_du_tas]

domains:
  value: int 2..14
  suit: "'coeur' | 'carreau' | 'trefle' | 'pique'"

classes:
  Carte: {arguments: [value, suit], attributes: [valeur, couleur], sequences: 10}

functions:
  comparer:
    arguments: ["Carte(value, 'coeur' | 'trefle')", "Carte(value, 'coeur' | 'pique')"]
    assume: integers_in(carte1) != integers_in(carte2)
  tie:
    name: comparer
    arguments: ["Carte(value, suit)", "Carte(value, suit)"]
    assume: integers_in(carte1) == integers_in(carte2)
    distinct: true

checks:
  - id: rule.card
    title: {fr: La classe Carte, en: The class Carte}
    points: 6
    objects: Carte
    hint:
      fr: Le constructeur range val dans self.valeur, et coul dans self.couleur.
      en: The constructor stores val in self.valeur, and coul in self.couleur.
  - id: rule.deck
    title: {fr: initialiser donne les 52 cartes, en: initialiser gives the 52 cards}
    points: 5
    python: whole_deck
    cases: 3
    hint:
      fr: Chacune des quatre couleurs a les valeurs de 2 à 14. range s'arrête juste avant sa seconde borne.
      en: Each of the four suits has the values from 2 to 14. range stops just short of its second bound.
  - id: rule.new-deck
    title: {fr: Une nouvelle liste à chaque appel, en: A new list on each call}
    points: 2
    python: new_deck
    hint:
      fr: Créez la liste à l'intérieur de la fonction.
      en: Make the list inside the function.
  - id: rule.compare
    title: {fr: comparer deux valeurs différentes, en: comparer on different values}
    points: 4
    calls: comparer
    law: order_of_cards
    cases: 20
    hint:
      fr: 1 si la première carte a la plus grande valeur, -1 si c'est la seconde. La couleur ne compte pas.
      en: 1 if the first card has the higher value, -1 if the second has. The suit does not count.
  - id: rule.tie
    title: {fr: comparer deux valeurs égales, en: comparer on equal values}
    points: 3
    calls: tie
    hint:
      fr: Deux cartes de même valeur sont de même force, quelles que soient leurs couleurs.
      en: Two cards of the same value are equally strong, whatever their suits.
  - id: bonus.seven-of-hearts
    title: {fr: Le 7 de cœur dans c7, en: The 7 of hearts in c7}
    points: 1
    python: seven_of_hearts
    hint:
      fr: On crée un objet en appelant sa classe comme une fonction.
      en: An object is made by calling its class like a function.
  - id: bonus.pile-structure
    title: {fr: La structure d'un tas, en: The structure of a pile}
    points: 1
    python: pile_structure
    hint:
      fr: La première carte entrée dans le tas en sort-elle la première, ou la dernière ?
      en: Is the first card into the pile the first out, or the last?
  - id: structure.import
    title: {fr: Aucune saisie à l'import, en: No input on import}
    points: 0
    python: quiet_import
    hint:
      fr: Placez vos essais sous if __name__ == "__main__".
      en: Put your trials under if __name__ == "__main__".
