import random
import math

argent = 100
print("Vous démarrez avec", argent, "$")

def tour(argent):
    try:
        numero = int(input("Un numéro de 0 à 49 svp : "))
        mise = int(input("Une mise svp : "))
    except ValueError:
        print("Oups, on recommence")
        return tour(argent)
    if numero < 0 or numero > 49 or mise < 0 or mise > argent:
        print("Oups, on recommence")
        return tour(argent)
    if mise == 0:
        print("Vous terminez avec", argent, "$")
        return
    while input("Tapez go pour lancer la roue : ") != "go":
        print("J'attends...")
    tirage = random.randint(1, 50)
    print("Numéro tiré :", tirage)
    if tirage == numero:
        argent += mise * 3
    elif tirage % 2 == numero % 2:
        argent += math.ceil(mise / 2)
    else:
        argent -= mise
    print("Vous en êtes à", argent, "$")
    if argent == 0:
        print("Plus un sou")
    elif input("(r)ejouer ou (p)artir ? ") == "r":
        tour(argent)

tour(argent)
