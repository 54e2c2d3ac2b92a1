from random import randrange
from math import ceil

print("Guichet : 1 euro = 10 jetons")
euros = int(input("Combien d'euros posez-vous sur le comptoir ? "))
jetons = euros * 10
print("Voici vos", jetons, "jetons")
input("Entrée pour aller à la table")

stop = False
while not stop:
    n = int(input("Misez sur une case (0 à 49) : "))
    m = int(input("Misez des jetons : "))
    if m == 0:
        stop = True
    elif m > jetons or m < 0 or n < 0 or n > 49:
        print("Le croupier fronce les sourcils")
    else:
        print("Il vous reste", jetons - m, "jetons")
        t = randrange(50)
        print("Case", t)
        if t == n:
            jetons += m * 3
        elif t % 2 == n % 2:
            jetons += ceil(m / 2)
        else:
            jetons - m
            print("Perdu")
        print("Il vous reste", jetons, "jetons")
        if jetons == 0:
            stop = True
print("Le guichet vous rend", jetons / 10, "euros")
