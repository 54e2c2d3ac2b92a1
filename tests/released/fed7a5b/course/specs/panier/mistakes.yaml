- id: oublie-le-premier
  checks: [rule.total]
  hint: Le premier prix compte aussi.
  edits: [{old: "sum(prix)", new: "sum(prix[1:])"}]
- id: a-l-envers
  checks: [rule.panier]
  hint: On ajoute à la fin.
  edits: [{old: "append(prix)", new: "insert(0, prix)"}]
