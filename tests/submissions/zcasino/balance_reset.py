from random import randrange
from math import ceil
def partie():
    argent = 100
    n = int(input("Sur quel nombre pariez-vous ? "))
    m = int(input("Combien pariez-vous ? "))
    while m > argent or m <= 0:
        m = int(input("Pariez une autre somme : "))
    t = randrange(50)
    print("Et c'est le", t)
    if t == n: argent += 3*m
    elif t%2 == n%2: argent += ceil(m/2)
    else: argent -= m
    print("Vous avez", argent, "$")
    if argent == 0:
        print("Dehors !")
    elif input("Rejouer ? (oui/non) ") == "oui":
        partie()
partie()
