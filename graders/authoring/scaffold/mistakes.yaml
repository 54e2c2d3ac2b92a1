# yaml-language-server: $schema=../../schemas/mistakes.json
- id: smallest
  checks: [rule.largest]
  hint:
    fr: Vous renvoyez le plus petit des deux. La comparaison est à l'envers.
    en: You return the smaller of the two. The comparison is the wrong way round.
  edits:
    - {old: "max(a, b)", new: "min(a, b)"}
