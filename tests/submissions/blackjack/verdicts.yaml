# The exercise's known mistakes, in its mistakes.yaml, are wrong submissions too.
beginner.py:
advanced:
deck-of-204:
  edits: [["for hauteur in HAUTEURS]", "for hauteur in (HAUTEURS * 4)[:51]]"]]
  failed: [rule.deck]
attribute-under-another-name:
  edits: [[".score", ".scores"]]
  failed: [rule.player]
  says: {rule.player: "You wrote scores: did you mean score?"}
input-at-import:
  edits: [["LIMITE = 21", "LIMITE = 21\ninput('Prêt ? ')"]]
  failed: [structure.import]
six-players:
  edits: [["MAX_JOUEURS = 5", "MAX_JOUEURS = 6"]]
  failed: [rule.seats]
serves-those-who-stand:
  edits: [["            if participant.est_engage():", "            if participant.est_engage() or participant in self.joueurs and not participant.est_elimine():"]]
  failed: [game.turn, game.winners, game.table]
script-with-one-player:
  edits: [["nombre = 2", "nombre = 1"]]
  failed: [game.script]
own_design.py:
  unjudged: [rule.*, game.*, structure.inheritance]
  undecided: 19.5
shuffling-brings-dealt-cards-back:
  edits: [["        random.shuffle(self.paquet)", "        self.paquet = random.sample(jeu_complet(), 52)"]]
  failed: [rule.shuffle]
asking-again-brings-a-player-back:
  edits:
    - ["        self.main.append(carte)", "        self.main.append(carte)\n        self.veut_des_cartes &= not self.est_elimine()"]
    - [" and not self.est_elimine()", ""]
  failed: [rule.stand]
own-trials-before-the-script:
  edits: [["        return self.veut_des_cartes and not self.est_elimine()\n", "        return self.veut_des_cartes and not self.est_elimine()\n\n\nJoueur('essai').recevoir(Carte('2', 'coeur'))\n"]]
any-number-for-true:
  edits: [["return self.valeur_main() > LIMITE", "return max(0, self.valeur_main() - LIMITE)"]]
not-counted-on-21:
  edits: [["sum(participant.est_engage() for", "sum(participant.est_engage() and participant.valeur_main() != 21 for"]]
  failed: [game.turn]
  unjudged: [game.table, game.winners]
script-announces-the-first-player:
  edits: [["in table.gagnants())", "in table.joueurs[:1])"]]
  failed: [game.script]
  says: {game.script: which is not what the script announces}
dealing-crashes:
  edits: [["self.donner_carte(", "self.servir("], ["    def donner_carte(", "    def donner_carte(self, joueur):\n        return paquet\n\n    def servir("]]
  failed: [rule.deal]
the-card-stays-in-the-deck:
  edits: [["self.paquet.pop(0)", "self.paquet.pop(0) if joueur is not self else self.paquet[0]"]]
  failed: [rule.deal]
  unjudged: [game.*]
one-point-at-most:
  edits: [["gagnant.score += 1", "gagnant.score = 1"]]
  failed: [game.scores]
  unjudged: [game.table]
