format: 1
title: Depth
entry: depth.py
recognise: {}
limits: {}
functions:
  depth:
    arguments:
      text: str 1..9 of 'abc<>' like '<a<a>a>' '<a><a>' 'a'
    unsure: You may assume that the input is well-formed.
checks:
- id: rule.depth.examples
  title:
    en: 'depth: the examples'
    fr: 'depth : les exemples'
  points: 6.0
  calls: depth
  part: examples
- id: rule.depth.ordinary
  title:
    en: 'depth: other cases'
    fr: 'depth : d''autres cas'
  points: 8.0
  calls: depth
  part: ordinary
- id: rule.depth.boundaries
  title:
    en: 'depth: boundary cases'
    fr: 'depth : les cas limites'
  points: 6.0
  calls: depth
  part: boundaries
