format: 1
title: The shop
points: 18
entry: shop.py
recognise: {}
limits: {}
values:
  due:
    pattern: 'to pay: (\d+)'
domains:
  count:
    max: 9
  member:
    type: boolean
  code:
    type: text
    min: 1
    max: 3
    alphabet: ab
checks:
- id: rule.price
  title: price
  points: 5.0
  hint: Mind five items.
  function: price
  arguments:
  - count
  - member
- id: rule.till
  title: Till
  points: 4.0
  hint: Keep the order.
  cases: 5
  python: till
- id: rule.never-negative
  title: No negative price
  points: 1.0
  hint: Multiply.
  cases: 5
  python: never_negative
- id: game.orders
  title: Orders
  points: 4.0
  hint: Try five.
  cases: 4
  games: orders
- id: transcript.example
  title: The example
  points: 3.0
  hint: Compare.
  transcripts:
  - example
- id: wording
  title: Wording
  points: 1.0
  hint: Copy the texts.
