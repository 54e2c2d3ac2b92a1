format: 1
title: tree
entry: tree.py
recognise: {}
limits: {}
functions:
  holds:
    arguments:
      tree: (Node(int 1..10, self | None, self | None) | None) sorted
      x: int 1..10
checks:
- id: rule.holds.examples
  title:
    en: 'holds: the examples'
    fr: 'holds : les exemples'
  points: 6.0
  calls: holds
  part: examples
- id: rule.holds.ordinary
  title:
    en: 'holds: other cases'
    fr: 'holds : d''autres cas'
  points: 8.0
  calls: holds
  part: ordinary
- id: rule.holds.boundaries
  title:
    en: 'holds: boundary cases'
    fr: 'holds : les cas limites'
  points: 6.0
  calls: holds
  part: boundaries
