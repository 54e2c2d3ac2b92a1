from random import randrange
from math import ceil
cagnotte = 200
print("Salut ! Tu as 200 euros en poche")
m = int(input("Première mise (0 pour partir) : "))
while m > cagnotte or m < 0:
    m = int(input("Impossible, recommence : "))
while m != 0:
    n = int(input("Sur quelle case ? "))
    r = randrange(50)
    print("La bille tombe sur", r)
    if r == n: cagnotte += 3*m
    elif r % 2 == n % 2: cagnotte += ceil(m/2)
    else: cagnotte -= m
    print("Tu as maintenant", cagnotte, "euros")
    if cagnotte == 0:
        break
    m = int(input("Et cette fois, tu poses combien sur le tapis ? "))
    while m > cagnotte or m < 0:
        m = int(input("Impossible, recommence : "))
print("Ciao")
