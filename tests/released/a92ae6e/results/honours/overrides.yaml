# Vos décisions / Your decisions. Puis relancez la même commande / Then run the same command again.
format: 1
inputs:
  honours:
    "«Mark:»: negative": waived
students:
  ada:
    mark: 18
  bo:
    checks:
      game.boundaries: 2
#  camille-martin:            # id: marks.csv, index.html
#    checks:
#      game.ordinary: passed      # passed, failed, ou des points / or points
#    adjust: -1               # s'ajoute à la note / is added to the mark
#    comment: Bon travail.
#  noe-petit:
#    mark: 12.5               # remplace la note / replaces the mark
#  tp-final:
#    author: noe-petit        # à qui est cette copie / whose work this is
