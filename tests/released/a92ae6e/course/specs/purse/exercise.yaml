# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: purse
entry: purse.py

classes:
  Purse:
    arguments:
      coins: int 0..20
    raises: [ValueError]
    attributes: [coins]
    methods:
      add:
        coins: int 1..20
      pay:
        price: int 1..30
      is_empty: {}
