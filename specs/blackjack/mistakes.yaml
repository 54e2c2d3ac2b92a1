- id: arguments-swapped
  checks: [rule.card]
  hint:
    fr: "La hauteur et la couleur sont inversées : Carte reçoit d'abord la hauteur."
    en: "The rank and the suit are swapped: Carte takes the rank first."
  edits:
    - old: "hauteur: str, couleur: str"
      new: "couleur, hauteur"
    - old: "Carte(hauteur, couleur)"
      new: "Carte(couleur, hauteur)"

- id: shared-hand
  checks: [rule.player]
  hint:
    fr: Tous les joueurs partagent une même liste. Une valeur par défaut ou un attribut de classe n'est créé qu'une fois.
    en: All the players share one list. A default value or a class attribute is only made once.
  edits:
    - old: "def rendre_ses_cartes(self) -> None:\n        self.main: list[Carte] = []"
      new: "def rendre_ses_cartes(self, main=[]):\n        self.main = main"

- id: ace-not-ten
  checks: [rule.hand-value]
  hint:
    fr: Vous comptez l'as comme au vrai blackjack. Ici, il vaut toujours 10.
    en: You count the ace as real blackjack does. Here it always counts 10.
  edits:
    - old: "else 10"
      new: "else 11 if self.hauteur == 'as' else 10"
  variants:
    - - old: "else 10"
        new: "else 1 if self.hauteur == 'as' else 10"

- id: out-at-21
  checks: [rule.out]
  hint:
    fr: Un joueur qui a exactement 21 est éliminé, alors qu'il a la meilleure main possible.
    en: A player with exactly 21 is out, though theirs is the best hand there is.
  edits:
    - old: "> LIMITE"
      new: ">= LIMITE"

- id: out-but-engaged
  checks: [rule.stand]
  hint:
    fr: Un joueur éliminé reste engagé. Vouloir des cartes ne suffit pas.
    en: A player who is out stays engaged. Wanting cards is not enough.
  edits:
    - old: " and not self.est_elimine()"
      new: ""

- id: deck-of-48
  checks: [rule.deck]
  hint:
    fr: "Il manque une hauteur dans chaque couleur. Vérifiez les bornes de range : le 10 en fait partie."
    en: "One rank is missing from each suit. Check the bounds of range: the 10 is included."
  edits:
    - old: "\"9\", \"10\", "
      new: "\"9\", "

- id: shuffle-changes-nothing
  checks: [rule.shuffle]
  hint:
    fr: Le paquet ne bouge pas. Mélangez-vous une copie, ou oubliez-vous d'appeler la fonction ?
    en: The deck does not move. Are you shuffling a copy, or forgetting to call the function?
  edits:
    - old: "random.shuffle(self.paquet)"
      new: "random.shuffle(list(self.paquet))"

- id: dealt-from-the-bottom
  checks: [rule.deal]
  hint:
    fr: Vous distribuez la dernière carte de la liste. Le dessus du paquet est l'indice 0.
    en: You deal the last card of the list. The top of the deck is index 0.
  edits:
    - old: "pop(0)"
      new: "pop()"

- id: bank-draws-on-17
  checks: [game.turn]
  hint:
    fr: La banque tire encore à 17. Elle s'arrête dès qu'elle atteint 17.
    en: The bank still draws on 17. It stops as soon as it reaches 17.
  edits:
    - old: "< SEUIL_DE_LA_BANQUE"
      new: "<= SEUIL_DE_LA_BANQUE"

- id: single-winner
  checks: [game.winners]
  hint:
    fr: À égalité, vous ne gardez qu'un gagnant. Toutes les meilleures mains gagnent.
    en: On a tie you keep a single winner. All the best hands win.
  edits:
    - old: "== meilleure]"
      new: "== meilleure][:1]"

- id: crash-when-everyone-is-out
  checks: [game.winners]
  hint:
    fr: "Quand tout le monde est éliminé, il n'y a pas de meilleure main à chercher : la liste des gagnants est vide."
    en: "When everyone is out there is no best hand to look for: the list of winners is empty."
  edits:
    - old: "        if self.est_elimine():\n            return en_lice"
      new: "        if self.est_elimine() and en_lice:\n            return en_lice"

- id: scores-reset
  checks: [game.scores]
  hint:
    fr: Une nouvelle partie remet les scores à zéro, alors qu'ils doivent s'accumuler.
    en: A new game resets the scores, when they should add up.
  edits:
    - old: "        self.veut_des_cartes = True\n\n    def recevoir"
      new: "        self.veut_des_cartes = True\n        self.score = 0\n\n    def recevoir"
