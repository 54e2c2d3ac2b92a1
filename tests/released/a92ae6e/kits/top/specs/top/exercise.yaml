format: 1
title: top
entry: top.py
recognise: {}
limits: {}
functions:
  top:
    arguments:
      marks: list[int 1..17] 0..9
      k: int 0..10
    assume:
    - 0 <= k <= len(marks)
  fee:
    arguments:
      age: int -10..30
    raises:
    - ValueError
checks:
- id: rule.top.examples
  title:
    en: 'top: the examples'
    fr: 'top : les exemples'
  points: 3.0
  calls: top
  part: examples
- id: rule.top.ordinary
  title:
    en: 'top: other cases'
    fr: 'top : d''autres cas'
  points: 4.0
  calls: top
  part: ordinary
- id: rule.top.boundaries
  title:
    en: 'top: boundary cases'
    fr: 'top : les cas limites'
  points: 3.0
  calls: top
  part: boundaries
- id: rule.fee.examples
  title:
    en: 'fee: the examples'
    fr: 'fee : les exemples'
  points: 2.5
  calls: fee
  part: examples
- id: rule.fee.ordinary
  title:
    en: 'fee: other cases'
    fr: 'fee : d''autres cas'
  points: 3.5
  calls: fee
  part: ordinary
- id: rule.fee.boundaries
  title:
    en: 'fee: boundary cases'
    fr: 'fee : les cas limites'
  points: 2.5
  calls: fee
  part: boundaries
- id: rule.fee.errors
  title:
    en: 'fee: errors to raise'
    fr: 'fee : les erreurs à lever'
  points: 1.5
  calls: fee
  part: errors
