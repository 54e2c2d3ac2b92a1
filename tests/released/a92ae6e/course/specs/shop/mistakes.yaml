- id: discount-from-six
  checks: [rule.price]
  hint: Five items are enough.
  edits: [{old: "count >= 5", new: "count > 5"}]
