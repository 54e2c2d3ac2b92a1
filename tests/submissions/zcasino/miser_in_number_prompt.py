import os
from random import randrange
from math import ceil

argent = 1000
continuer = True
print("Vous arrivez à la table avec", argent, "$.")

while continuer:
    case = -1
    while case < 0 or case > 49:
        try:
            case = int(input("Sur quelle case voulez-vous miser (0 à 49) ? "))
        except ValueError:
            print("Ce n'est pas un nombre")

    mise = -1
    while mise < 0 or mise > argent:
        try:
            mise = int(input("Combien mettez-vous sur ce numéro ? "))
        except ValueError:
            print("Ce n'est pas un nombre")
        if mise > argent:
            print("Impossible, vous n'avez que", argent, "$")
    if mise == 0:
        break

    gagnant = randrange(50)
    print("La bille s'arrête sur le", gagnant)
    if gagnant == case:
        print("Bravo ! Vous remportez", mise * 3, "$")
        argent += mise * 3
    elif gagnant % 2 == case % 2:
        print("Même couleur, vous remportez", ceil(mise / 2), "$")
        argent += ceil(mise / 2)
    else:
        print("Raté, la banque garde votre mise")
        argent -= mise

    print("Il vous reste", argent, "$")
    if argent <= 0:
        print("Vous êtes ruiné !")
        continuer = False
    elif input("Voulez-vous quitter le casino (o/n) ? ") in ("o", "O"):
        continuer = False

os.system("pause")
