# -*- coding: utf-8 -*-
from random import randrange
from math import ceil
def pair(x): return x % 2 == 0
argent = randrange(100, 1000)
print("Vous trouvez", argent, "$ par terre et filez au casino.")
while argent > 0:
    try:
        numero = int(input("Numéro porte-bonheur : "))
        mise = int(input("Dollars en jeu : "))
    except ValueError:
        continue
    if mise <= 0 or mise > argent: continue
    t = randrange(50)
    print("Tirage...", t)
    if t == numero: argent += mise*3
    elif pair(t) == pair(mise): argent += ceil(mise/2)
    else: argent -= mise
    print("Vous voilà avec", argent, "$")
    if argent > 0 and input("Rejouer ? True/False : ") != "True": break
