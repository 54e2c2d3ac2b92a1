format: 2
title: {fr: "La bataille : une partie entière", en: "War: the whole game"}
points: 20
entry: bataille_partie.py
supplied: [cartes.py]

recognise:
  files: [bataille]
  words: [class Partie, jouer_pli, paquet_melange, tas1, tas2, nb_plis]

values:
  card: {pattern: '(as|\d+|valet|dame|roi) (?:de )?(coeur|carreau|trefle|pique)'}
  piles: {pattern: 'tas (\d+) et (\d+)'}
  trick: {pattern: 'pli (\d+) :', optional: true}
  outcome: {pattern: 'joueur (\d+) gagne|match (nul)'}
  length: {pattern: 'en (\d+) pli'}

# A deck is dealt in turn, so each two of its cards meet.
domains:
  suit: "'coeur' | 'carreau' | 'trefle' | 'pique'"
  card: Carte(int 2..14, suit)
  low: Carte(int 2..7, suit)
  high: Carte(int 8..14, suit)
  two: Carte(2, suit)
  nine: Carte(9, suit)
  ace: Carte(14, suit)
  war: "[two, two, card, card, low, high, card, card] | [nine, nine, card, card, high, low, card, card]
    | [ace, ace, card, card, high, low, card, card, card, card]"

classes:
  deal:
    name: Partie
    arguments: ["list[card] 2..52 distinct"]
    attributes: &in-full [tas1.*.valeur, tas2.*.valeur, tas1.*.couleur, tas2.*.couleur, nb_plis]
    sequences: 10
  trick: &trick
    name: Partie
    arguments: ["[card, card] | [card, card, card, card] | [card, card, card, card, card, card]"]
    assume:
      - &distinct "__init__: len({*map(repr, paquet)}) == len(paquet)"
      - "__init__: len({*integers_in(paquet[:2])}) == 2"
    methods: [jouer_pli]
    steps: [jouer_pli]
    attributes: [tas1.*.valeur, tas2.*.valeur, nb_plis]
    any_order: true
    theirs: stacked
    sequences: 25
  war: {<<: *trick, arguments: [war], assume: *distinct, sequences: 20}
  double-war:
    <<: *trick
    arguments:
      - "[two, two, card, card, nine, nine, card, card, high, low, card, card]
        | [nine, nine, card, card, two, two, card, card, ace, ace, card, card, low, high, card, card]"
    assume: *distinct
    sequences: 20
  order: {<<: *trick, attributes: *in-full, any_order: false, sequences: 15}
  order-after-a-war:
    {<<: *trick, arguments: [war], assume: *distinct, attributes: *in-full, any_order: false, sequences: 10, counted_in: [rule.war]}
  end:
    name: Partie
    arguments: ["[high, low] | [low, high] | [high, low, high, low, high, low] | [low, high, low, high]"]
    assume: *distinct
    methods: [jouer, est_finie]
    steps: [jouer, jouer]
    attributes: [tas1.#, tas2.#, nb_plis]
    truthy: true
    theirs: stacked
    sequences: 12

checks:
  - id: rule.deal
    title: {fr: La distribution, en: The deal}
    points: 2
    objects: deal
    hint:
      fr: Une carte chacun, à tour de rôle, en commençant par le joueur 1 et par l'indice 0.
      en: One card each, in turn, starting with player 1 and with index 0.
  - id: rule.trick
    title: {fr: Un pli sans bataille, en: A trick with no war}
    points: 2.5
    objects: trick
    hint:
      fr: La plus haute des deux cartes d'indice 0 emporte les deux, et le pli est compté.
      en: The higher of the two cards at index 0 takes both, and the trick is counted.
  - id: rule.war
    title: {fr: Une bataille, en: A war}
    points: 2.5
    objects: war
    hint:
      fr: Une carte face cachée, qui ne compte pas, puis une carte face visible. Le tout ne fait qu'un pli.
      en: One card face down, which does not count, then one face up. It all makes a single trick.
  - id: rule.double-war
    title: {fr: Des batailles qui s'enchaînent, en: Wars in a row}
    points: 1.5
    objects: double-war
    hint:
      fr: Recommencez tant qu'il y a égalité, sans oublier les cartes déjà posées.
      en: Repeat for as long as there is a tie, and keep the cards already laid.
  - id: rule.order
    title: {fr: L'ordre des cartes gagnées, en: The order of the cards won}
    points: 1.5
    objects: [order, order-after-a-war]
    hint:
      fr: Sous le tas vont d'abord toutes les cartes du gagnant, puis toutes celles du perdant.
      en: All the winner's cards go under the pile first, then all the loser's.
  - id: rule.short
    title: {fr: Manquer de cartes pendant une bataille, en: Running out during a war}
    points: 2.5
    python: short
    hint:
      fr: Avant de poser, vérifiez que chacun a encore deux cartes. Aucune carte ne doit se perdre.
      en: Before laying any, check that each player has two more cards. No card may get lost.
  - id: game.end
    title: {fr: La fin de la partie, en: The end of the game}
    points: 2
    objects: end
    hint:
      fr: La partie est finie quand un tas est vide. jouer renvoie alors le numéro de l'autre joueur.
      en: The game is over when a pile is empty. jouer then returns the other player's number.
  - id: game.endless
    title: {fr: Une partie sans fin, en: An endless game}
    points: 1
    python: endless
    hint:
      fr: Certaines distributions tournent en rond. Après 10 000 plis exactement, la partie est nulle.
      en: Some deals go round in circles. After exactly 10,000 tricks, the game is a draw.
  - id: game.steps
    title: {fr: Des parties suivies pli par pli, en: Games followed trick by trick}
    points: 1.5
    python: steps
    cases: 15
    hint:
      fr: Collez ces lignes dans un fichier, et affichez les deux tas après chaque pli.
      en: Paste these lines into a file, and print both piles after each trick.
  - id: game.console
    title: {fr: Le programme sur d'autres germes, en: The program on other seeds}
    points: 1
    games: console
    cases: 5
    hint:
      fr: Affichez les cartes du dessus avant le pli, et la taille des tas après.
      en: Show the top cards before the trick, and the sizes of the piles after it.
  - id: transcript.examples
    title: {fr: Les exemples de l'énoncé, en: The statement's examples}
    points: 1
    transcripts: [with-a-war, result-alone, to-the-end]
    hint:
      fr: Tapez les mêmes réponses dans votre programme, et comparez ligne à ligne.
      en: Type the same answers into your program, and compare line by line.
  - id: wording
    title: {fr: Les textes affichés, en: The wording}
    points: 1
    hint:
      fr: Recopiez les phrases des exemples, sans en ajouter.
      en: Copy the sentences from the examples, and add none.
