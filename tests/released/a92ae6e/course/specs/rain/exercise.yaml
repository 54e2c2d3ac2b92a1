# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: rain
entry: rain.py

program:
  wording: loose
  subjects: [ordinary, files]
  asks:
    "File:": {once: true}
