from collections import deque
from random import randrange
from time import sleep

# La roue tourne vraiment : elle repart de là où elle s'était arrêtée.
roue = deque(range(50))


def tourner():
    crans = 100 + randrange(50)  # deux tours complets, puis de 0 à 49 crans
    for i in range(crans):
        roue.rotate(-1)
        if i % 25 == 0:
            print("clic", end=" ", flush=True)
            sleep(0.02)
    print()
    return roue[0]


def entree(texte, borne):
    while True:
        x = input(texte).strip()
        if x.isdecimal() and int(x) <= borne:
            return int(x)
        print("Valeur invalide")


capital = 1000
while capital > 0:
    print("Capital :", capital, "$")
    numero = entree("Numéro entre 0 et 49 : ", 49)
    mise = entree("Mise : ", capital)
    if mise == 0:
        break
    gagnant = tourner()
    print(f"{roue[-1]} | >> {gagnant} << | {roue[1]}")
    if gagnant == numero:
        capital += 3 * mise
    elif gagnant % 2 == numero % 2:
        capital += (mise + 1) // 2
    else:
        capital -= mise
print("Capital final :", capital, "$")
