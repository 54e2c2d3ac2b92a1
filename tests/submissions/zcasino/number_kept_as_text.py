from random import randrange
from math import ceil
argent = 500
while argent > 0:
    numero = input("Tapez votre numéro : ")
    mise = int(input("Tapez votre mise : "))
    if mise > argent or mise < 1:
        print("Mise impossible")
    else:
        gagnant = randrange(50)
        print("Le gagnant est le", gagnant)
        if numero == gagnant:
            argent += mise*3
        elif int(numero) % 2 == gagnant % 2:
            argent += ceil(mise/2)
        else:
            argent -= mise
        print("Vous avez " + str(argent) + "$")
        if argent > 0 and input("Quitter ? (y/n)") == "y":
            break
