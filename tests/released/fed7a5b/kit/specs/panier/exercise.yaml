format: 1
title: Le panier
points: 19
entry: panier.py
recognise: {}
limits: {}
values:
  total:
    pattern: 'total : (-?\d+)'
domains:
  prix:
    max: 9
  liste:
    type: list
    max: 3
    items: prix
checks:
- id: rule.total
  title: total
  points: 7.0
  hint: Additionnez.
  function: total
  arguments:
  - liste
  cases: 8
- id: rule.panier
  title: Panier
  points: 5.0
  hint: Ajoutez.
  python: panier
  cases: 4
- id: game.prix
  title: Des prix
  points: 3.0
  hint: Essayez.
  games: prix
  cases: 3
- id: transcript.exemple
  title: L'exemple
  points: 3.0
  hint: Comparez.
  transcripts:
  - exemple
- id: wording
  title: Les textes
  points: 1.0
  hint: Recopiez.
