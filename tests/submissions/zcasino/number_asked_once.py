from random import randrange
from math import ceil
def ask(t, lo, hi):
    while True:
        try:
            v = int(input(t))
            if lo <= v <= hi: return v
        except ValueError: pass
        print("Saisie invalide")
argent = 600
n = None
while argent > 0:
    if n is None or input("Garder le numéro %d ? (o/n) " % n) != "o":
        n = ask("Numéro : ", 0, 49)
    m = ask("Mise : ", 1, argent)
    t = randrange(50)
    if t == n: argent += 3*m
    elif t%2 == n%2: argent += ceil(m/2)
    else: argent -= m
    print("Le", t, "est sorti, vous avez", argent, "$")
    if argent > 0 and input("Rejouer ? (o/n) ") != "o": break
