# grade new devine --from devine.py --examples examples.txt --wording free
format: 1
title: {fr: Devinez le nombre, en: Guess the number}
entry: devine.py

program:
  wording: free
  subjects: [ordinary, boundaries, chance]
  asks:
    "Votre proposition :": {takes: ["{1..100}"]}
