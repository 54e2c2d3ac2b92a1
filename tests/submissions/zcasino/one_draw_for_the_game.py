from random import randrange
from math import ceil
argent = 1000
bille = randrange(50)
q = "n"
while q != "o" and argent > 0:
    n = int(input("Sur quel numéro miser ? "))
    m = int(input("Quelle somme miser ? "))
    if m > argent or m < 1: continue
    print("La bille s'arrête sur", bille)
    if bille == n: argent += m*3
    elif bille%2 == n%2: argent += ceil(m/2)
    else: argent -= m
    print("Vous avez à présent", argent, "$")
    if argent > 0: q = input("Souhaitez-vous quitter le casino (o/n) ? ")
