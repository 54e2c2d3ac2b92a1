# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: hand
entry: hand.py

functions:
  prize:
    arguments:
      a: int 1..30
      b: int 1..19
      c: int 1..10
    calls: ['prize(18, 2, 1)']
