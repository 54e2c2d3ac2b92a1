card-absent:
  fr: Il manque au paquet la carte de hauteur {rank} et de couleur {suit}.
  en: The deck lacks the card of rank {rank} and suit {suit}.
not-permuted:
  fr: Le mélange perd ou dédouble des cartes.
  en: The shuffle loses or doubles cards.
not-shuffled:
  fr: Le mélange ne change pas l'ordre du paquet, ou le change toujours de la même façon.
  en: The shuffle does not change the order of the deck, or always changes it in the same way.
new-game-not-shuffled:
  fr: Sans paquet imposé, chaque nouvelle partie doit commencer avec un paquet mélangé.
  en: Unless a deck is given, each new game must start with a shuffled deck.
conserved:
  fr: Des cartes ont disparu ou se sont dédoublées.
  en: Cards have vanished or doubled.
stood: {fr: Un joueur qui reste a reçu une carte., en: A player who stands was given a card.}
not-a-player: {fr: Donneur n'hérite pas de Joueur., en: Donneur does not inherit from Joueur.}
no-game:
  fr: Lancé directement, le programme ne joue pas une partie entière à deux joueurs, ou n'en affiche rien.
  en: Run directly, the program does not play a whole two-player game, or shows nothing of it.
unknown-questions:
  fr: Le script pose des questions auxquelles o et n ne suffisent pas à répondre. Une personne l'essaiera.
  en: The script asks questions that o and n do not answer. A person will try it.
wrong-winner:
  fr: Dans cette partie, gagnants() ne renvoie que {winner}, et ce n'est pas ce que le script annonce.
  en: In this game gagnants() returns {winner} alone, which is not what the script announces.
