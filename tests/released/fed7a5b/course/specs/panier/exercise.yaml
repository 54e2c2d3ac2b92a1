format: 1
title: Le panier
points: 20
entry: panier.py
values:
  total: {pattern: 'total : (-?\d+)'}
domains:
  prix: {min: 0, max: 9}
  liste: {type: list, items: prix, max: 3}
checks:
  - {id: rule.total, title: total, points: 6, function: total, arguments: [liste], cases: 8, hint: Additionnez.}
  - {id: rule.secret, title: bornes, points: 2, function: bornes, arguments: [prix, prix], hint: Comparez.}
  - {id: rule.panier, title: Panier, points: 5, python: panier, cases: 4, prints: false, manual: false, hint: Ajoutez.}
  - {id: game.prix, title: Des prix, points: 3, games: prix, cases: 3, hint: Essayez.}
  - {id: transcript.exemple, title: L'exemple, points: 3, transcripts: [exemple], hint: Comparez.}
  - {id: wording, title: Les textes, points: 1, hint: Recopiez.}
