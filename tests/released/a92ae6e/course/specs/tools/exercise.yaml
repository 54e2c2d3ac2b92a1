# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: tools
entry: Tools.java

functions:
  odds:
    arguments:
      values: "list[int -10..10] 0..9"
