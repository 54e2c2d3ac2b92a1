format: 1
title: The shop
entry: shop.py
values:
  due: {pattern: 'to pay: (\d+)'}
domains:
  count: {min: 0, max: 9}
  member: {type: boolean}
  code: {type: text, alphabet: ab, min: 1, max: 3}
checks:
  - {id: rule.price, title: price, points: 5, function: price, arguments: [count, member], hint: Mind five items.}
  - {id: rule.label, title: label, points: 2, function: label, arguments: [code], examples: [["'ab'"]], hidden: true, hint: Shout.}
  - {id: rule.till, title: Till, points: 4, python: till, cases: 5, hint: Keep the order.}
  - {id: rule.never-negative, title: No negative price, points: 1, python: never_negative, cases: 5, hint: Multiply.}
  - {id: game.orders, title: Orders, points: 4, games: orders, cases: 4, hint: Try five.}
  - {id: transcript.example, title: The example, points: 3, transcripts: [example], hint: Compare.}
  - {id: wording, title: Wording, points: 1, hint: Copy the texts.}
