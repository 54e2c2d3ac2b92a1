# version courte pour ma calculatrice NumWorks (petit écran)
from random import *


def tirage():
    t = 50
    while t > 49:
        t = getrandbits(6)
    return t


s = 50
print("ROULETTE")
print("bille puis solde")
print(s)
while s > 0:
    n = int(input("N?")) % 50
    m = int(input("M?"))
    if m == 0:
        break
    if m > s or m < 0:
        print("NON")
        continue
    t = tirage()
    if t == n:
        s += 3 * m
    elif t % 2 == n % 2:
        s += m / 2
    else:
        s -= m
    print(t, s)
print("FIN")
