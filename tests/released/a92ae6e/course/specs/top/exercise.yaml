# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: top
entry: top.py

functions:
  top:
    arguments:
      marks: "list[int 1..17] 0..9"
      k: int 0..10
    assume: [0 <= k <= len(marks)]
  fee:
    arguments:
      age: int -10..30
    raises: [ValueError]
