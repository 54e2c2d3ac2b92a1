# Made from the solution and its examples, which lie beside this file. Edit it freely,
# then run grade verify. docs/authoring.md explains each key.
format: 1
title: honours
entry: honours.py

program:
  wording: loose
  subjects: [ordinary, boundaries, bad-input]
  asks:
    "Mark:": {takes: ["{0..20}"], bad: ["{21..25}", "{-3..-1}"], once: true, also: ["From 0 to 20:"]}
