# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: Depth
entry: depth.py

functions:
  depth:
    arguments:
      text: "str 1..9 of 'abc<>' like '<a<a>a>' '<a><a>' 'a'"
    unsure: You may assume that the input is well-formed.
