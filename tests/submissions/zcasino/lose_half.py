from random import randrange
from math import ceil

argent = 200
print("Vous avez", argent, "$ en poche")
while argent > 0:
    numero = int(input("Sur quel nombre souhaitez-vous miser ? "))
    mise = int(input("Quelle somme souhaitez-vous miser ? "))
    if mise == 0:
        break
    if mise > argent:
        print("La maison ne fait pas crédit")
        continue
    tirage = randrange(50)
    print("Et c'est le", tirage)
    if tirage == numero:
        argent += mise * 3
    elif tirage % 2 == numero % 2:
        print("Même couleur, on vous rend", ceil(mise / 2), "$")
        argent = argent - mise + ceil(mise / 2)
    else:
        argent -= mise
    print("Vous avez", argent, "$ en poche")
    if argent > 0 and input("Tapez Q pour quitter, Entrée pour continuer : ") == "Q":
        break
