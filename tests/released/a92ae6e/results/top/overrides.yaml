# Vos décisions / Your decisions. Puis relancez la même commande / Then run the same command again.
format: 1
inputs:
  top:
    "top(marks): empty": waived
groups:
  2f20a01d:
    exercise: top
    about: rule.fee.errors
    points: 50%
    comment: "An age below 0 is an error."
    students:
      bo:
        checks: [rule.fee.errors]
        work: 74cd7c58
      cy:
        checks: [rule.fee.errors]
        work: 66849a34
students:
  bo:
    checks:
      rule.top.boundaries: 1
  ada:
    adjust: -1
    comment: "Handed in on paper too."
  eve:
    lines:
      "top.py:9":
        comment: "Twelve pays the full fee."
        code: "return 9 if age > 12 else 4"
#  camille-martin:            # id: marks.csv, index.html
#    checks:
#      rule.top.examples: passed      # passed, failed, ou des points / or points
#    adjust: -1               # s'ajoute à la note / is added to the mark
#    comment: Bon travail.
#  noe-petit:
#    mark: 12.5               # remplace la note / replaces the mark
#  tp-final:
#    author: noe-petit        # à qui est cette copie / whose work this is
