from random import randrange
from math import ceil

argent = 2000
print("Vous avez", argent, "$. Les mises vont de 5 à 200 $.")
suite = 1
while suite == 1 and argent > 0:
    tirage = randrange(50)
    print("La roue tourne déjà, dépêchez-vous !")
    correct = False
    while not correct:
        n = int(input("Numéro ? "))
        m = int(input("Mise ? "))
        if n > 0 and n < 49 and m >= 5 and m <= 200 and m <= argent:
            correct = True
        else:
            print("Numéro ou mise incorrect (numéro entre 0 et 49, mise de 5 à 200)")
    print("Elle s'arrête sur", tirage)
    if tirage == n:
        argent += 3 * m
    elif tirage % 2 == n % 2:
        argent += ceil(m / 2)
    else:
        argent -= m
    print("Vous avez", argent, "$.")
    if argent > 0:
        suite = int(input("1) Rejouer  2) Encaisser : "))
print("Vous encaissez", argent, "$.")
