# What release a92ae6e gave each of programs/, under the course and under the exercise's kit.
course depth/relies-on-the-rule.py:
  rule.depth.examples: passed 6/6
  rule.depth.ordinary: undecided 0/8
  rule.depth.boundaries: passed 6/6
kits depth/relies-on-the-rule.py:
  rule.depth.examples: passed 6/6
  rule.depth.ordinary: undecided 0/8
  rule.depth.boundaries: passed 6/6
course depth/right.py:
  rule.depth.examples: passed 6/6
  rule.depth.ordinary: passed 8/8
  rule.depth.boundaries: passed 6/6
kits depth/right.py:
  rule.depth.examples: passed 6/6
  rule.depth.ordinary: passed 8/8
  rule.depth.boundaries: passed 6/6
course depth/wrong.py:
  rule.depth.examples: failed 0/6
  rule.depth.ordinary: failed 0/8
  rule.depth.boundaries: passed 6/6
kits depth/wrong.py:
  rule.depth.examples: failed 0/6
  rule.depth.ordinary: failed 0/8
  rule.depth.boundaries: passed 6/6
course dice/right.py:
  game.ordinary: passed 12/12
  game.boundaries: passed 5.5/5.5
  game.chance: passed 2.5/2.5
kits dice/right.py:
  game.ordinary: passed 12/12
  game.boundaries: passed 5.5/5.5
  game.chance: passed 2.5/2.5
course dice/wrong.py:
  game.ordinary: passed 12/12
  game.boundaries: passed 5.5/5.5
  game.chance: failed 0/2.5
kits dice/wrong.py:
  game.ordinary: passed 12/12
  game.boundaries: passed 5.5/5.5
  game.chance: failed 0/2.5
course hand/right.py:
  rule.prize.examples: passed 6/6
  rule.prize.ordinary: passed 8/8
  rule.prize.boundaries: passed 6/6
course hand/wrong.py:
  rule.prize.examples: failed 0/6
  rule.prize.ordinary: failed 0/8
  rule.prize.boundaries: failed 0/6
course honours/right.py:
  game.ordinary: passed 10/10
  game.boundaries: passed 4.5/4.5
  game.bad-input: passed 4.5/4.5
  wording: passed 1/1
kits honours/right.py:
  game.ordinary: passed 10/10
  game.boundaries: passed 4.5/4.5
  game.bad-input: passed 4.5/4.5
  wording: passed 1/1
course honours/wrong-wording.py:
  game.ordinary: passed 10/10
  game.boundaries: passed 4.5/4.5
  game.bad-input: failed 0/4.5
  wording: failed 0/1
kits honours/wrong-wording.py:
  game.ordinary: passed 10/10
  game.boundaries: passed 4.5/4.5
  game.bad-input: failed 0/4.5
  wording: failed 0/1
course honours/wrong.py:
  game.ordinary: passed 10/10
  game.boundaries: failed 0/4.5
  game.bad-input: passed 4.5/4.5
  wording: passed 1/1
kits honours/wrong.py:
  game.ordinary: passed 10/10
  game.boundaries: failed 0/4.5
  game.bad-input: passed 4.5/4.5
  wording: passed 1/1
course purse/right.py:
  rule.Purse.examples: passed 2/2
  rule.Purse.__init__: passed 2.5/2.5
  rule.Purse.coins: passed 2/2
  rule.Purse.add: passed 4.5/4.5
  rule.Purse.pay: passed 4.5/4.5
  rule.Purse.is_empty: passed 4.5/4.5
kits purse/right.py:
  rule.Purse.examples: passed 2/2
  rule.Purse.__init__: passed 2.5/2.5
  rule.Purse.coins: passed 2/2
  rule.Purse.add: passed 4.5/4.5
  rule.Purse.pay: passed 4.5/4.5
  rule.Purse.is_empty: passed 4.5/4.5
course purse/wrong.py:
  rule.Purse.examples: passed 2/2
  rule.Purse.__init__: passed 2.5/2.5
  rule.Purse.coins: passed 2/2
  rule.Purse.add: passed 4.5/4.5
  rule.Purse.pay: passed 4.5/4.5
  rule.Purse.is_empty: failed 0/4.5
kits purse/wrong.py:
  rule.Purse.examples: passed 2/2
  rule.Purse.__init__: passed 2.5/2.5
  rule.Purse.coins: passed 2/2
  rule.Purse.add: passed 4.5/4.5
  rule.Purse.pay: passed 4.5/4.5
  rule.Purse.is_empty: failed 0/4.5
course rain/right.py:
  game.ordinary: passed 13/13
  game.files: passed 6/6
  wording: passed 1/1
kits rain/right.py:
  game.ordinary: passed 13/13
  game.files: passed 6/6
  wording: passed 1/1
course rain/wrong.py:
  game.ordinary: passed 13/13
  game.files: failed 0/6
  wording: passed 1/1
kits rain/wrong.py:
  game.ordinary: passed 13/13
  game.files: failed 0/6
  wording: passed 1/1
course shop/right.py:
  rule.price: passed 5/5
  rule.label: passed 2/2
  rule.till: passed 4/4
  rule.never-negative: passed 1/1
  game.orders: passed 4/4
  transcript.example: passed 3/3
  wording: passed 1/1
kits shop/right.py:
  rule.price: passed 5/5
  rule.till: passed 4/4
  rule.never-negative: passed 1/1
  game.orders: passed 4/4
  transcript.example: passed 3/3
  wording: passed 1/1
course shop/wrong.py:
  rule.price: failed 0/5 discount-from-six
  rule.label: failed 0/2
  rule.till: failed 0/4
  rule.never-negative: passed 1/1
  game.orders: failed 0/4 discount-from-six
  transcript.example: passed 3/3
  wording: failed 0/1
kits shop/wrong.py:
  rule.price: failed 0/5 discount-from-six
  rule.till: failed 0/4
  rule.never-negative: passed 1/1
  game.orders: failed 0/4 discount-from-six
  transcript.example: passed 3/3
  wording: failed 0/1
course texts/right.py:
  rule.minutes.examples: passed 3/3
  rule.minutes.ordinary: passed 4/4
  rule.minutes.boundaries: passed 3/3
  rule.longest.examples: passed 3/3
  rule.longest.ordinary: passed 4/4
  rule.longest.boundaries: passed 3/3
course texts/wrong.py:
  rule.minutes.examples: passed 3/3
  rule.minutes.ordinary: failed 0/4
  rule.minutes.boundaries: failed 0/3
  rule.longest.examples: passed 3/3
  rule.longest.ordinary: failed 0/4
  rule.longest.boundaries: passed 3/3
course tools/Right.java:
  rule.odds.examples: passed 6/6
  rule.odds.ordinary: passed 8/8
  rule.odds.boundaries: passed 6/6
kits tools/Right.java:
  rule.odds.examples: passed 6/6
  rule.odds.ordinary: passed 8/8
  rule.odds.boundaries: passed 6/6
course tools/Wrong.java:
  rule.odds.examples: failed 0/6
  rule.odds.ordinary: failed 0/8
  rule.odds.boundaries: failed 0/6
kits tools/Wrong.java:
  rule.odds.examples: failed 0/6
  rule.odds.ordinary: failed 0/8
  rule.odds.boundaries: failed 0/6
course top/right.py:
  rule.top.examples: passed 3/3
  rule.top.ordinary: passed 4/4
  rule.top.boundaries: passed 3/3
  rule.fee.examples: passed 2.5/2.5
  rule.fee.ordinary: passed 3.5/3.5
  rule.fee.boundaries: passed 2.5/2.5
  rule.fee.errors: passed 1.5/1.5
kits top/right.py:
  rule.top.examples: passed 3/3
  rule.top.ordinary: passed 4/4
  rule.top.boundaries: passed 3/3
  rule.fee.examples: passed 2.5/2.5
  rule.fee.ordinary: passed 3.5/3.5
  rule.fee.boundaries: passed 2.5/2.5
  rule.fee.errors: passed 1.5/1.5
course top/wrong.py:
  rule.top.examples: failed 0/3
  rule.top.ordinary: passed 4/4
  rule.top.boundaries: failed 0/3
  rule.fee.examples: passed 2.5/2.5
  rule.fee.ordinary: passed 3.5/3.5
  rule.fee.boundaries: passed 2.5/2.5
  rule.fee.errors: failed 0/1.5
kits top/wrong.py:
  rule.top.examples: failed 0/3
  rule.top.ordinary: passed 4/4
  rule.top.boundaries: failed 0/3
  rule.fee.examples: passed 2.5/2.5
  rule.fee.ordinary: passed 3.5/3.5
  rule.fee.boundaries: passed 2.5/2.5
  rule.fee.errors: failed 0/1.5
course tree/right.py:
  rule.holds.examples: passed 6/6
  rule.holds.ordinary: passed 8/8
  rule.holds.boundaries: passed 6/6
kits tree/right.py:
  rule.holds.examples: passed 6/6
  rule.holds.ordinary: passed 8/8
  rule.holds.boundaries: passed 6/6
course tree/wrong.py:
  rule.holds.examples: passed 6/6
  rule.holds.ordinary: failed 0/8
  rule.holds.boundaries: passed 6/6
kits tree/wrong.py:
  rule.holds.examples: passed 6/6
  rule.holds.ordinary: failed 0/8
  rule.holds.boundaries: passed 6/6
