# The exercise's known mistakes, in its mistakes.yaml, are wrong submissions too.
beginner.py: {bonus: 2}
advanced: {bonus: 2}
exam-answer:
  edits: [["c7 = Carte(7, \"coeur\")", ""], ["structure_du_tas = \"file\"", ""]]
  bonus: 0
input-at-import:
  edits: [["c7 = ", "nom = input('Nom ? ')\nc7 = "]]
  failed: [structure.import]
deck-of-204:
  edits: [["range(2, 15)", "range(1, 52)"]]
  failed: [rule.deck]
  says: {rule.deck: "got: 204"}
attribute-under-another-name:
  edits: [[".couleur", ".couleurs"]]
  failed: [rule.card]
  says: {rule.card: "You wrote couleurs: did you mean couleur?"}
attributes-named-as-the-parameters:
  edits: [[".couleur", ".coul"], [".valeur", ".val"]]
  failed: [rule.card]
misnamed-attribute-hides-no-wrong-deck:
  edits: [[".couleur", ".enseigne"], ["range(2, 15)", "range(1, 14)"]]
  failed: [rule.card, rule.deck]
forgotten-self:
  edits: [["self.couleur = coul", "couleur = coul"]]
  failed: [rule.card, rule.deck]
suit-breaks-ties:
  edits: [["    return 0", "    return (carte1.couleur > carte2.couleur) - (carte1.couleur < carte2.couleur)"]]
  failed: [rule.tie]
returns-nothing:
  edits: [["    return jeu", "    print(jeu)"]]
  failed: [rule.deck, rule.new-deck]
  says: {rule.deck: returns None}
a-tuple-for-a-list:
  edits: [["    return jeu", "    return tuple(jeu)"]]
  failed: [rule.new-deck]
  says: {rule.new-deck: must return a list}
