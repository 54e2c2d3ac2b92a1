from random import randrange
from math import ceil
argent = 100
while argent > 0:
    print("Vous possédez", argent, "$")
    try:
        n = int(input("Misez sur une case : "))
        m = int(input("Misez de l'argent : "))
    except ValueError:
        print("Oups"); continue
    if m <= 0: continue
    if m > argent:
        print("Vous n'avez pas autant, vous faites tapis !")
        m = argent
    t = randrange(50)
    print("Case gagnante", t)
    if t == n: argent += 3*m
    elif t%2 == n%2: argent += ceil(m/2)
    else: argent -= m
    if argent > 0:
        if input("Avec %d $ en poche, voulez-vous encaisser et partir ? (o/n) " % argent) == "o": break
else:
    print("Vous n'avez plus un sou")
