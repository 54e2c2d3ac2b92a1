# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: tree
entry: tree.py

functions:
  holds:
    arguments:
      tree: (Node(int 1..10, self | None, self | None) | None) sorted
      x: int 1..10
