- id: two-players
  text: |
    Deux joueurs sont à table. Changer ce nombre ? (o/n) «n»

    Joueur 1 : 4 de trefle (4)
    Joueur 2 : as de coeur (10)
    Banque : 8 de pique (8)
    Joueur 1, une carte au prochain tour ? (o/n) «n»
    Joueur 2, une carte au prochain tour ? (o/n) «n»

    Joueur 1 : 4 de trefle (4)
    Joueur 2 : as de coeur (10)
    Banque : 8 de pique, 4 de pique (12)
    Joueur 1, une carte au prochain tour ? (o/n) «n»
    Joueur 2, une carte au prochain tour ? (o/n) «n»

    Joueur 1 : 4 de trefle (4)
    Joueur 2 : as de coeur (10)
    Banque : 8 de pique, 4 de pique, as de trefle (22, éliminé)

    Victoire : Joueur 1, Joueur 2
    Scores : Joueur 1 : 1, Joueur 2 : 1, Banque : 0

    Une autre partie ? (o/n) «n»

- id: one-player
  text: |
    Deux joueurs sont à table. Changer ce nombre ? (o/n) «o»
    Nombre de joueurs (1 à 5) : «9»
    Nombre de joueurs (1 à 5) : «1»

    Joueur 1 : 4 de trefle (4)
    Banque : as de coeur (10)
    Joueur 1, une carte au prochain tour ? (o/n) «o»

    Joueur 1 : 4 de trefle, 8 de pique (12)
    Banque : as de coeur, 4 de pique (14)
    Joueur 1, une carte au prochain tour ? (o/n) «n»

    Joueur 1 : 4 de trefle, 8 de pique (12)
    Banque : as de coeur, 4 de pique, as de trefle (24, éliminé)

    Victoire : Joueur 1
    Scores : Joueur 1 : 1, Banque : 0

    Une autre partie ? (o/n) «n»
