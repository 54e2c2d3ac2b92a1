format: 1
title: {fr: Devinez le nombre, en: Guess the number}
points: 20
entry: devine.py
checks:
  - id: game.range
    title: {fr: De 1 à 100, en: From 1 to 100}
    points: 6
    python: secret_range
    hint: {fr: randint inclut ses deux bornes., en: randint includes both of its bounds.}
  - id: game.ends
    title: {fr: Jusqu'à la bonne réponse, en: Until the right guess}
    points: 8
    python: ends
    hint: {fr: Il faut une boucle., en: This needs a loop.}
  - id: game.clues
    title: {fr: Plus ou moins, en: Higher or lower}
    points: 6
    python: clues
    hint: {fr: Comparez la proposition au secret., en: Compare the guess with the secret.}
  - id: bonus.tries
    title: {fr: Le nombre d'essais, en: The number of tries}
    points: 1
    python: tries
    hint: {fr: La bonne réponse compte aussi., en: The right guess counts too.}
