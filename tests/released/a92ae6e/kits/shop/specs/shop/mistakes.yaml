- id: discount-from-six
  checks:
  - rule.price
  hint: Five items are enough.
  edits: []
