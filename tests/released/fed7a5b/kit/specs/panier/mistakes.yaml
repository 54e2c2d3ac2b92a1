- id: oublie-le-premier
  checks:
  - rule.total
  hint: Le premier prix compte aussi.
  edits: []
- id: a-l-envers
  checks:
  - rule.panier
  hint: On ajoute à la fin.
  edits: []
