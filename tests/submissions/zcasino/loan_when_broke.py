from random import randrange
from math import ceil
argent, dette = 100, 0
while True:
    print("Argent :", argent, "/ Dette :", dette)
    n = int(input("Numéro ? "))
    m = int(input("Mise ? "))
    if m <= 0 or m > argent:
        print("Non non non"); continue
    t = randrange(50)
    print("Il sort le", t)
    if t == n: argent += 3*m
    elif t%2 == n%2: argent += ceil(m/2)
    else: argent -= m
    print("Argent :", argent)
    if argent == 0:
        if input("Vous êtes à sec. La banque vous prête 100$, acceptez-vous ? (o/n) ") == "o":
            argent += 100; dette += 100
        else: break
    elif input("Continuer ? (o/n) ") == "n": break
