# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: dice
entry: dice.py

program:
  wording: free
  subjects: [ordinary, boundaries, chance]
  asks:
    "Stake:": {takes: ["{2..25}"]}
