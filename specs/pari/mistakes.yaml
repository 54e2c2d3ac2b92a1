- id: ace-king-forgotten
  checks: [rule.sequence]
  hint:
    fr: Tout est juste, sauf avec un as et un roi. Dans ce jeu, l'as suit le roi autant qu'il précède le 2.
    en: Every pair is right except those with an ace and a king. In this game the ace follows the king as well as preceding the 2.
  edits:
    - old: " or ecart == 12"
      new: ""

- id: sequence-by-card-number
  checks: [rule.sequence]
  hint:
    fr: Vous comparez les numéros des cartes, et non leurs valeurs. Un 5 de cœur et un 6 de pique se suivent aussi.
    en: You compare the cards' numbers, not their ranks. A 5 of hearts and a 6 of spades follow each other too.
  edits:
    - old: "abs(carte1 % 13 - carte2 % 13)"
      new: "abs(carte1 - carte2)"
    - old: " or ecart == 12"
      new: ""
  variants:
    - - old: "abs(carte1 % 13 - carte2 % 13)"
        new: "abs(carte1 - carte2)"

- id: sequence-one-way
  checks: [rule.sequence]
  hint:
    fr: Vous ne reconnaissez la séquence que dans un sens. La plus petite carte peut sortir en premier comme en second.
    en: You only see a sequence in one direction. The lower card may be drawn first or second.
  edits:
    - old: "abs(carte1 % 13 - carte2 % 13)"
      new: "(carte2 - carte1) % 13 % 12"
  variants:
    - - old: "abs(carte1 % 13 - carte2 % 13)"
        new: "(carte1 - carte2) % 13 % 12"

- id: red-and-black
  checks: [rule.same-suit]
  hint:
    fr: "Ici, « couleur » ne veut pas dire rouge ou noir : il y en a quatre, et cœur n'est pas carreau."
    en: "Here a couleur is a suit, not red or black: there are four, and hearts are not diamonds."
  edits:
    - old: "carte1 // 13 == carte2 // 13"
      new: "carte1 // 26 == carte2 // 26"

- id: suit-by-true-division
  checks: [rule.same-suit]
  hint:
    fr: Votre fonction ne répond vrai que pour deux fois la même carte. Il faut le quotient entier de la division par 13.
    en: Your function only says true for the very same card. You need the whole quotient of the division by 13.
  edits:
    - old: "carte1 // 13 == carte2 // 13"
      new: "carte1 / 13 == carte2 / 13"

- id: pair-by-card-number
  checks: [rule.pair]
  hint:
    fr: Votre fonction ne trouve aucune paire. Comparez les valeurs des cartes, car leurs numéros diffèrent toujours.
    en: Your function never finds a pair. Compare the ranks of the cards, as their numbers always differ.
  edits:
    - old: "carte1 % 13 == carte2 % 13"
      new: "carte1 == carte2"

- id: bets-2-and-3-swapped
  checks: [game.sequence, game.same-suit]
  hint:
    fr: "Les paris 2 et 3 sont inversés. Suivez le menu : 2 pour la séquence, 3 pour la même couleur."
    en: "Bets 2 and 3 are swapped. Follow the menu: 2 is the sequence, and 3 the same suit."
  edits:
    - old: "SEQUENCE and estUneSequence("
      new: "SEQUENCE and sontMemeCouleur("
    - old: "MEME_COULEUR and sontMemeCouleur("
      new: "MEME_COULEUR and estUneSequence("
  variants:
    - - old: "MEME_COULEUR = 1, 2, 3"
        new: "MEME_COULEUR = 1, 3, 2"

- id: stake-returned
  checks: [game.pair, game.sequence, game.same-suit]
  hint:
    fr: Quand le joueur gagne, vous lui rendez sa mise en plus du gain. La mise est retirée dans tous les cas.
    en: When the player wins, you give the stake back on top of the winnings. The stake is taken in every case.
  edits:
    - old: "montant += fois * mise"
      new: "montant += fois * mise + mise"
  variants:
    - - old: "    if fois > 0:\n"
        new: "    if fois > 0:\n        fois += 1\n"

- id: amount-validated-once
  checks: [game.amount]
  hint:
    fr: "Le montant n'est redemandé qu'une fois : une seconde réponse invalide passe. Un if vérifie une fois ; une boucle vérifie jusqu'à ce que ce soit bon."
    en: "The amount is only asked for again once: a second invalid answer gets through. An if checks once; a loop checks until the answer is good."
  edits:
    - old: "while montant <= 0"
      new: "if montant <= 0"

- id: answer-validated-once
  checks: [game.answer]
  hint:
    fr: "Le choix entre o et n n'est redemandé qu'une fois : une seconde réponse invalide passe. Un if vérifie une fois ; une boucle vérifie jusqu'à ce que ce soit bon."
    en: "The answer o or n is only asked for again once: a second invalid answer gets through. An if checks once; a loop checks until the answer is good."
  edits:
    - old: "while reponse not in"
      new: "if reponse not in"

- id: bet-validated-once
  checks: [game.bet]
  hint:
    fr: "Le pari n'est redemandé qu'une fois : une seconde réponse invalide passe. Un if vérifie une fois ; une boucle vérifie jusqu'à ce que ce soit bon."
    en: "The bet is only asked for again once: a second invalid answer gets through. An if checks once; a loop checks until the answer is good."
  edits:
    - old: "while pari not in"
      new: "if pari not in"

- id: stake-validated-once
  checks: [game.stake]
  hint:
    fr: "Le montant de la mise n'est redemandé qu'une fois : une seconde réponse invalide passe. Un if vérifie une fois ; une boucle vérifie jusqu'à ce que ce soit bon."
    en: "The stake is only asked for again once: a second invalid answer gets through. An if checks once; a loop checks until the answer is good."
  edits:
    - old: "while mise < 0"
      new: "if mise < 0"

- id: zero-stake-refused
  checks: [game.stake]
  hint:
    fr: Vous refusez une mise de 0, que l'énoncé autorise.
    en: You refuse a stake of 0, which the statement allows.
  edits:
    - old: "while mise < 0"
      new: "while mise <= 0"

- id: reseeding-each-round
  checks: [game.rounds]
  hint:
    fr: "Les mêmes cartes reviennent à chaque partie : le jeu de cartes est réinitialisé dans la boucle. Il ne doit l'être qu'une fois, au début."
    en: "The same cards come back in every round: the deck is seeded inside the loop. It must be seeded once, at the start."
  edits:
    - old: "        montant = jouerUnePartie(montant)"
      new: "        initialiserJeuDeCarte(germe)\n        montant = jouerUnePartie(montant)"

- id: net-gain-announced
  checks: [game.pair, game.sequence, game.same-suit]
  hint:
    fr: Vos montants sont justes, mais vous annoncez le bénéfice. Annoncez toute la somme reçue, mise comprise.
    en: Your amounts are right, but you announce the profit. Announce the whole sum paid, stake included.
  edits:
    - old: "gagne {fois * mise}"
      new: "gagne {fois * mise - mise}"

- id: stake-never-taken
  checks: [game.pair, game.sequence, game.same-suit]
  hint:
    fr: La mise n'est jamais retirée. Elle quitte le montant du joueur avant le tirage, qu'il gagne ou qu'il perde.
    en: The stake is never taken. It leaves the player's money before the draw, win or lose.
  edits:
    - old: "    montant -= mise\n"

- id: amount-not-kept
  checks: [game.rounds]
  hint:
    fr: Chaque partie repart du montant de départ. Modifier un paramètre ne change pas la variable de l'appelant ; il faut renvoyer le nouveau montant, et le garder.
    en: Every round starts again from the starting amount. Changing a parameter does not change the caller's variable; return the new amount, and keep it.
  edits:
    - old: "montant = jouerUnePartie(montant)"
      new: "jouerUnePartie(montant)"

- id: one-draw-per-card
  checks: [game.cards]
  hint:
    fr: Vous pigez deux fois par partie. Un seul appel donne les deux cartes ; gardez son résultat dans une variable.
    en: You draw twice in each round. One call gives both cards, so keep its result in a variable.
  edits:
    - old: "divmod(pigerDeuxCartes(), 100)"
      new: "pigerDeuxCartes() // 100, pigerDeuxCartes() % 100"

- id: cards-swapped
  checks: [game.cards]
  hint:
    fr: Vos deux cartes sont inversées. Dans 2917, la première est 29 et la deuxième 17.
    en: Your two cards are the wrong way round. In 2917, the first is 29 and the second is 17.
  edits:
    - old: "carte1, carte2 = divmod"
      new: "carte2, carte1 = divmod"
