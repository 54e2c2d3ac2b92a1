# Vos décisions / Your decisions. Puis relancez la même commande / Then run the same command again.
format: 1
students:
#  camille-martin:            # id: marks.csv, index.html
#    checks:
#      game.stop: passed      # passed, failed, ou des points / or points
#    adjust: -1               # s'ajoute à la note / is added to the mark
#    comment: Rendu en retard.
#  noe-petit:
#    mark: 12.5               # remplace la note / replaces the mark
  ana-arno:
    adjust: -1
    comment: Rendu en retard.
  tp1-brice-bo:
    checks: {rule.perimeter: "2,5"}
  lmartin2:
    checks: {rule.area: passed, rule.perimeter: failed}
  martin-lea:
    mark: 7
  moreau-jade:
    mark: 11
    comment: Oral de rattrapage.
  petit-noe:
    mark: 5
  petit-noe-9:
    mark: 15
  intrus:
    adjust: -2
