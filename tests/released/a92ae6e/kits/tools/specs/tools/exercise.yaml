format: 1
title: tools
entry: Tools.java
recognise: {}
limits: {}
functions:
  odds:
    arguments:
      values: list[int -10..10] 0..9
checks:
- id: rule.odds.examples
  title:
    en: 'odds: the examples'
    fr: 'odds : les exemples'
  points: 6.0
  calls: odds
  part: examples
- id: rule.odds.ordinary
  title:
    en: 'odds: other cases'
    fr: 'odds : d''autres cas'
  points: 8.0
  calls: odds
  part: ordinary
- id: rule.odds.boundaries
  title:
    en: 'odds: boundary cases'
    fr: 'odds : les cas limites'
  points: 6.0
  calls: odds
  part: boundaries
