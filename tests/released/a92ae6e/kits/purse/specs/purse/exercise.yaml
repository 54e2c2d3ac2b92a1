format: 1
title: purse
entry: purse.py
recognise: {}
limits: {}
classes:
  Purse:
    arguments:
      coins: int 0..20
    raises:
    - ValueError
    attributes:
    - coins
    methods:
      add:
        coins: int 1..20
      pay:
        price: int 1..30
      is_empty: {}
checks:
- id: rule.Purse.examples
  title:
    en: 'Purse: the examples'
    fr: 'Purse : les exemples'
  points: 2.0
  objects: Purse
  part: examples
- id: rule.Purse.__init__
  title: Purse.__init__
  points: 2.5
  objects: Purse
  part: __init__
- id: rule.Purse.coins
  title: Purse.coins
  points: 2.0
  objects: Purse
  part: coins
- id: rule.Purse.add
  title: Purse.add
  points: 4.5
  objects: Purse
  part: add
- id: rule.Purse.pay
  title: Purse.pay
  points: 4.5
  objects: Purse
  part: pay
- id: rule.Purse.is_empty
  title: Purse.is_empty
  points: 4.5
  objects: Purse
  part: is_empty
