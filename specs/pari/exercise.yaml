format: 2
title: {fr: Pari sur deux cartes, en: Betting on two cards}
points: 20
entry: pari.py
java_entry: Tp2.java
supplied: [jeu_de_cartes.py, JeuDeCartes.java, Clavier.java]
packages: [colorama]

recognise:
  files: [paris, tp2]
  words: [pigerDeuxCartes, initialiserJeuDeCarte, JeuDeCartes]

values:
  card:
    pattern: '(as|\d+|valet|dame|roi) (?:de |of )?(coeur|carreau|trefle|pique)'
    counted_in: [rule.show-card, game.cards]
  outcome: {pattern: 'avez (gagne|perdu)', optional: true}
  winnings: {pattern: 'gagne (-?[\d.]+) \$'}
  # Money that is wrong after the plainest round is wrong after any, and is counted there.
  balance: {pattern: 'maintenant de (-?[\d.]+) \$', counted_in: [game.same-suit]}
  final: {pattern: 'quittez avec (-?[\d.]+) \$', counted_in: [game.same-suit, game.ending]}
  maximum:
    pattern: 'maximum : (-?[\d.]+) \)|entre 0 et (-?[\d.]+) :'
    optional: true
    counted_in: [game.stake, game.same-suit]

synonyms: {
  deux: 2, trois: 3, quatre: 4, cinq: 5, six: 6, sept: 7, huit: 8, neuf: 9, dix: 10,
  reine: dame, ace: as, jack: valet, queen: dame, king: roi,
  hearts: coeur, diamonds: carreau, clubs: trefle, spades: pique,
  coeurs: coeur, carreaux: carreau, trefles: trefle, piques: pique,
  ♥: coeur, ♦: carreau, ♣: trefle, ♠: pique,
}

domains:
  card: int 0..51

functions:
  afficherCarte: {arguments: [card], labels: [nomDeLaCarte], prints: true}
  estUneSequence: &rule
    arguments: [card, card]
    labels: [nomDeLaCarte, nomDeLaCarte]
    laws: [symmetric]
    truthy: true
  sontMemeCouleur: *rule
  estUnePaire: {<<: *rule, distinct: true}

checks:
  - id: rule.show-card
    points: 1.5
    calls: afficherCarte
    hint:
      fr: Le quotient de la division par 13 donne la couleur, et le reste donne la valeur.
      en: Dividing by 13 gives the suit as the quotient, and the rank as the remainder.
  - id: rule.pair
    points: 1.5
    calls: estUnePaire
    hint:
      fr: Deux cartes forment une paire quand elles ont la même valeur, quelle que soit leur couleur.
      en: Two cards are a pair when they have the same rank, whatever their suits.
  - id: rule.same-suit
    points: 1.5
    calls: sontMemeCouleur
    hint:
      fr: Il y a quatre couleurs, et chacune occupe 13 numéros qui se suivent.
      en: There are four suits, and each takes 13 numbers in a row.
  - id: rule.sequence
    points: 2.5
    calls: estUneSequence
    hint:
      fr: Seules les valeurs comptent, dans un ordre ou dans l'autre. L'as est voisin du 2 et du roi.
      en: Only the ranks count, in either order. The ace is next to both the 2 and the king.

  - id: game.cards
    title: {fr: Les cartes pigées, en: The cards drawn}
    points: 0.5
    games: cards
    focus: {value: card}
    cases: 4
    hint:
      fr: Initialisez le jeu avec le nombre saisi, puis pigez une seule fois par partie. Dans 2917, la première carte est 29.
      en: Seed the deck with the number typed, then draw once per round. In 2917, the first card is 29.
  - id: game.pair
    title: {fr: Parier sur une paire, en: Betting on a pair}
    points: 1
    games: pair
    cases: 4
    hint:
      fr: La mise est d'abord retirée. Une paire rapporte ensuite quatre fois la mise.
      en: The stake is taken first. A pair then pays four times the stake.
  - id: game.sequence
    title: {fr: Parier sur une séquence, en: Betting on a sequence}
    points: 1
    games: sequence
    cases: 4
    hint:
      fr: La mise est d'abord retirée. Une séquence, le pari 2, rapporte ensuite deux fois la mise.
      en: The stake is taken first. A sequence, bet 2, then pays twice the stake.
  - id: game.same-suit
    title: {fr: Parier sur la couleur, en: Betting on the suit}
    points: 1
    games: same_suit
    cases: 4
    hint:
      fr: La mise est d'abord retirée. Le pari 3 la rend simplement, et l'annonce comme un gain.
      en: The stake is taken first. Bet 3 simply pays it back, and announces that as a win.
  - id: game.amount
    title: {fr: Valider le montant de départ, en: Validating the starting amount}
    points: 0.5
    games: amount
    # If even a plain round goes wrong, the cards still show which answers were accepted.
    focus: &accepted {value: card, if_failed: [game.same-suit]}
    cases: 3
    hint:
      fr: Redemandez tant que le montant n'est pas strictement supérieur à 0.
      en: Keep asking until the amount is strictly above 0.
  - id: game.answer
    title: {fr: Valider la réponse o ou n, en: Validating the answer o or n}
    points: 0.5
    games: answer
    focus: *accepted
    cases: 3
    hint:
      fr: Redemandez tant que la réponse n'est ni o ni n.
      en: Keep asking until the answer is o or n.
  - id: game.bet
    title: {fr: Valider le pari, en: Validating the bet}
    points: 0.5
    games: bet
    focus: *accepted
    cases: 3
    hint:
      fr: Redemandez tant que le pari n'est pas 1, 2 ou 3.
      en: Keep asking until the bet is 1, 2 or 3.
  - id: game.stake
    title: {fr: Valider la mise, en: Validating the stake}
    points: 0.5
    games: stake
    focus: *accepted
    cases: 3
    hint:
      fr: La mise va de 0 au montant du joueur, bornes comprises. Redemandez tant qu'elle en sort.
      en: A stake runs from 0 to the player's money, both included. Keep asking until it does.
  - id: game.ending
    title: {fr: La fin du jeu, en: The end of the game}
    points: 0.5
    games: ending
    cases: 3
    hint:
      fr: Le jeu s'arrête sur n, ou sans question quand il ne reste rien. Il affiche alors le montant final.
      en: The game stops on n, or with no question once nothing is left. It then shows the final amount.
  - id: game.rounds
    title: {fr: Des jeux entiers, en: Whole games}
    points: 1
    games: rounds
    cases: 16
    hint:
      fr: Tapez les mêmes réponses, et suivez le montant ligne à ligne. Les règles valent pour toute mise, même nulle.
      en: Type the same answers, and follow the money line by line. The rules hold for any stake, even 0.

  - id: transcript.seed-55
    title: {fr: Exemple 1 (germe 55), en: Example 1 (seed 55)}
    points: 1
    transcripts: [seed-55]
    hint: &compare
      fr: Tapez les mêmes réponses dans votre programme, et comparez ligne à ligne.
      en: Type the same answers into your program, and compare line by line.
  - id: transcript.seed-9876543
    title: {fr: Exemple 2 (germe 9876543), en: Example 2 (seed 9876543)}
    points: 0.5
    transcripts: [seed-9876543]
    hint: *compare
  - id: transcript.seed-96
    title: {fr: Dix parties (germe 96), en: Ten rounds (seed 96)}
    points: 0.5
    transcripts: [seed-96]
    hint: *compare
  - id: transcript.bets
    title: {fr: Chaque pari gagné et perdu, en: Every bet won and lost}
    points: 0.5
    transcripts: [every-bet]
    hint: *compare
  - id: transcript.validation
    title: {fr: Les réponses à refuser, en: Answers to refuse}
    points: 0.5
    transcripts: [boundaries]
    hint: *compare

  - id: structure.functions
    title: {fr: Les fonctions demandées et leurs en-têtes, en: The required functions and their headers}
    points: 0.5
    python: structure.functions
    hint:
      fr: Reprenez les noms et les en-têtes de l'énoncé.
      en: Use the names and headers that the statement gives.
  - id: structure.calls
    title: {fr: Le jeu appelle ces fonctions, en: The game calls those functions}
    points: 0.5
    python: structure.calls
    hint:
      fr: Appelez la fonction au lieu de réécrire sa règle dans le jeu.
      en: Call the function, rather than writing its rule again inside the game.
  - id: structure.readers
    title: {fr: Une fonction par saisie validée, en: One function per validated input}
    points: 1
    python: structure.readers
    hint:
      fr: Le montant, la réponse o ou n, le pari et la mise se lisent chacun dans leur propre fonction.
      en: The amount, the answer o or n, the bet and the stake are each read in a function of their own.

  - id: wording
    title: {fr: Les textes affichés, en: The wording}
    points: 1
    hint:
      fr: Recopiez les phrases des exemples, sans en ajouter.
      en: Copy the sentences from the examples, and add none.

  - id: rule.read-stake
    title: {fr: "lireLaMise, si elle existe", en: "lireLaMise, if there is one"}
    points: 0
    python: structure.read_stake
    hint:
      fr: L'énoncé propose que lireLaMise(max) renvoie une mise valide, ou -1 sans question si max vaut 0.
      en: The statement suggests that lireLaMise(max) return a valid stake, or -1 unasked when max is 0.
