# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: texts
entry: texts.py

functions:
  minutes:
    arguments:
      time: "format['{:02}:{:02}', int 0..23, int 0..59]"
  longest:
    arguments:
      words: "list[str 1..8 of 'a-z'] 1..9"
    skip_ties: true
