format: 2
title: Blackjack
points: 20
entry: blackjack.py

recognise:
  files: [black_jack]
  words: [blackjack, class Joueur, class Donneur, valeur_main, donner_carte, jouer_tour, est_elimine]

interface: [
  Carte, hauteur, couleur,
  Joueur, nom, score, recevoir, valeur_main, est_elimine, rester, continuer, est_engage,
  Donneur, paquet, melanger, nouvelle_partie, donner_carte, jouer_tour, nombre_engages,
  est_finie, gagnants, marquer_points,
]

domains:
  rank: "'2' | '3' | '4' | '5' | '6' | '7' | '8' | '9' | '10' | 'valet' | 'dame' | 'roi' | 'as'"
  suit: "'coeur' | 'carreau' | 'trefle' | 'pique'"

classes:
  Carte: {arguments: [rank, suit], attributes: [hauteur, couleur], sequences: 6}
  Joueur:
    arguments: ["'Ada' | 'Bob' | 'Cléo'"]
    attributes: [nom, score, main.#]
    methods: {recevoir: ["Carte(rank, suit)"]}
    sequences: 5
  one-card: &player
    name: Joueur
    arguments: ["'Ada'"]
    methods: {recevoir: ["Carte(rank, 'coeur')"], valeur_main: []}
    steps: [recevoir]
    truthy: true
  # Number cards alone, so that a wrong value for the ace or the faces costs once.
  out:
    <<: *player
    methods: {recevoir: ["Carte('7' | '8', 'coeur')"], est_elimine: []}
    steps: [recevoir, recevoir, recevoir]
  stand:
    <<: *player
    methods: {recevoir: ["Carte('10', 'coeur')"], rester: [], continuer: [], est_elimine: [], est_engage: []}
    steps: [recevoir, recevoir, rester, rester, continuer, continuer, rester, continuer, recevoir, rester, continuer]
  engaged-on-21:
    <<: *player
    methods: {recevoir: ["Carte('7', 'coeur')"], est_engage: []}
    steps: [recevoir, recevoir, recevoir]
    counted_in: [rule.out]
  seats:
    name: Donneur
    sequences: 0
    calls:
      - banque = Donneur([Joueur('Ada')])
      - banque = Donneur([Joueur(nom) for nom in 'ABC'])
      - banque = Donneur([Joueur(nom) for nom in 'ABCDE'])
      - banque = Donneur([])
      - banque = Donneur([Joueur(nom) for nom in 'ABCDEF'])
    raises: ValueError
  deck:
    name: Donneur
    arguments: ["[Joueur('Ada')]"]
    attributes: [paquet.#]
    methods: [nouvelle_partie]
    steps: [nouvelle_partie]
    sequences: 1
  deck-after-a-deal: &scripted
    name: Donneur
    sequences: 0
    truthy: true
    counted_in: [rule.deal]
    calls: |
      banque = Donneur([Joueur('Ada')]); banque.donner_carte(banque)
      autre = Donneur([Joueur('Bob')]); len(autre.paquet)
      banque.nouvelle_partie(); len(banque.paquet)
  deal:
    <<: *scripted
    calls: |
      ada = Joueur('Ada'); banque = Donneur([ada])
      banque.nouvelle_partie([Carte(h, 'coeur') for h in '2 3 4 5'.split()])
      banque.donner_carte(ada); (ada.valeur_main(), banque.valeur_main(), len(banque.paquet))
      banque.donner_carte(banque); (ada.valeur_main(), banque.valeur_main(), len(banque.paquet))
  # Ada wins twice, and then the bank.
  scores:
    <<: *scripted
    counted_in: []
    calls: |
      ada = Joueur('Ada'); bob = Joueur('Bob'); banque = Donneur([ada, bob]); tous = [ada, bob, banque]
      banque.nouvelle_partie([Carte(h, 'coeur') for h in '10 10 10 9 7 8 2'.split()])
      banque.jouer_tour(); banque.jouer_tour(); ada.rester(); bob.rester()
      _ = banque.gagnants(); [j.score for j in tous]
      banque.marquer_points(); [j.score for j in tous]
      banque.nouvelle_partie([Carte(h, 'pique') for h in '10 10 10 9 7 8 2'.split()])
      (ada.score, bob.score, banque.score); [len(j.main) for j in tous]; ada.est_engage(); bob.est_engage()
      banque.jouer_tour(); banque.jouer_tour(); ada.rester(); bob.rester()
      banque.marquer_points(); [j.score for j in tous]
      banque.nouvelle_partie([Carte(h, 'trefle') for h in '10 10 10 7 8 9 2'.split()])
      banque.jouer_tour(); banque.jouer_tour(); ada.rester(); bob.rester()
      banque.marquer_points(); [j.score for j in tous]
  # Ada and the bank go out, and are back for the next game.
  scores-after-going-out:
    <<: *scripted
    counted_in: [game.winners]
    calls: |
      ada = Joueur('Ada'); bob = Joueur('Bob'); banque = Donneur([ada, bob]); tous = [ada, bob, banque]
      banque.nouvelle_partie([Carte(h, 'coeur') for h in '10 10 10 9 9 6 3 7 2 2'.split()])
      banque.jouer_tour(); banque.jouer_tour(); bob.rester(); banque.jouer_tour(); banque.marquer_points()
      banque.nouvelle_partie([Carte(h, 'pique') for h in '2 3 4 5'.split()]); (ada.score, bob.score, banque.score)
      ada.est_elimine(); banque.est_elimine(); banque.est_finie(); banque.nombre_engages()

checks:
  - id: rule.card
    title: {fr: La classe Carte, en: The class Carte}
    points: 1
    objects: Carte
    hint:
      fr: Le constructeur reçoit la hauteur, puis la couleur, et les garde sous ces noms.
      en: The constructor takes the rank, then the suit, and keeps them as hauteur and couleur.
  - id: rule.player
    title: {fr: Un nouveau joueur, en: A new player}
    points: 1
    objects: Joueur
    hint:
      fr: Chaque joueur a sa propre main, une liste créée dans le constructeur.
      en: Each player has a hand of their own, a list made inside the constructor.
  - id: rule.hand-value
    title: valeur_main
    points: 2
    objects: one-card
    law: hand_value
    cases: 15
    hint:
      fr: Dans ce blackjack simplifié, l'as vaut toujours 10, comme les figures.
      en: In this simplified blackjack the ace always counts 10, like the faces.
  - id: rule.out
    title: est_elimine
    points: 1.5
    objects: out
    hint:
      fr: On est éliminé au-delà de 21, et non à 21.
      en: A player is out above 21, not at 21.
  - id: rule.stand
    title: {fr: Rester ou continuer, en: Standing or going on}
    points: 1.5
    objects: [stand, engaged-on-21]
    hint:
      fr: Un joueur est engagé s'il veut des cartes et n'est pas éliminé. Il peut changer d'avis.
      en: A player is engaged if they want cards and are not out. They may change their mind.
  - id: rule.deck
    title: {fr: Le paquet de 52 cartes, en: The deck of 52 cards}
    points: 1.5
    objects: [deck, deck-after-a-deal]
    law: whole_deck
    cases: 3
    hint:
      fr: Treize hauteurs dans quatre couleurs, et un paquet neuf pour chaque table et chaque partie.
      en: Thirteen ranks in four suits, and a fresh deck for each table and each game.
  - id: rule.seats
    title: {fr: De un à cinq joueurs, en: One to five players}
    points: 0.5
    objects: seats
    hint:
      fr: La banque ne compte pas parmi les cinq.
      en: The bank is not one of the five.
  - id: rule.shuffle
    title: {fr: Le mélange, en: The shuffle}
    points: 1.5
    python: shuffle
    hint:
      fr: random.shuffle modifie la liste qu'on lui donne, et ne renvoie rien.
      en: random.shuffle changes the list that it is given, and returns nothing.
  - id: rule.deal
    title: donner_carte
    points: 1
    objects: deal
    hint:
      fr: La carte du dessus est celle d'indice 0, et elle quitte le paquet.
      en: The top card is the one at index 0, and it leaves the deck.
  - id: game.turn
    title: {fr: Les tours, en: The turns}
    points: 2
    python: turn
    cases: 15
    hint:
      fr: Une carte par engagé, dans l'ordre, la banque en dernier tant qu'elle a moins de 17.
      en: One card for each engaged player, in order, and the bank last while it has less than 17.
  - id: game.winners
    title: {fr: Les gagnants, en: The winners}
    points: 2.5
    python: winners
    cases: 15
    hint:
      fr: "Suivez l'ordre de l'énoncé : banque éliminée, tous les joueurs éliminés, plus personne d'engagé."
      en: "Follow the statement's order: the bank out, all the players out, nobody engaged."
  - id: game.scores
    title: {fr: Les scores d'une partie à l'autre, en: Scores from game to game}
    points: 1
    objects: [scores, scores-after-going-out]
    hint:
      fr: Une nouvelle partie vide les mains et réengage tout le monde, mais garde les scores.
      en: A new game empties the hands and engages everyone again, but keeps the scores.
  - id: game.table
    title: {fr: Des parties inventées, en: Invented games}
    points: 1.5
    python: table.whole_games
    cases: 12
    hint:
      fr: Collez ces lignes dans un fichier, et affichez les mains après chaque tour.
      en: Paste these lines into a file, and print the hands after each turn.
  - id: game.script
    title: {fr: Le script à deux joueurs, en: The two-player script}
    points: 0.5
    python: script.script
    hint:
      fr: Si le script est dans un autre fichier que les classes, faites corriger le dossier.
      en: If the script is in another file than the classes, grade the folder.
  - id: structure.inheritance
    title: {fr: Le donneur est un joueur, en: The dealer is a player}
    points: 0.5
    python: inheritance
    hint:
      fr: La classe parente s'écrit entre parenthèses, après le nom de la classe.
      en: The parent class goes in parentheses, after the name of the class.
  - id: structure.import
    title: {fr: Aucune saisie à l'import, en: No input on import}
    points: 0.5
    python: quiet_import
    hint:
      fr: Placez le script sous if __name__ == "__main__", ou dans un fichier main.py.
      en: Put the script under if __name__ == "__main__", or in a file main.py.
