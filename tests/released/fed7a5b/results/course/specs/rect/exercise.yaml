format: 1
title: Rectangle
points: 20
entry: rect.py
domains: {n: {min: 0, max: 3}}
checks:
  - {id: rule.area, title: Area, points: 12, function: area, arguments: [n, n], hint: Multiply.}
  - {id: rule.perimeter, title: Perimeter, points: 8, function: perimeter, arguments: [n, n], hint: Add.}
