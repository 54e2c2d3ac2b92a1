# Tout est compté en centimes pour éviter les flottants.
import math
import random


def chf(centimes):
    francs, reste = divmod(centimes, 100)
    texte = f"{francs:,}".replace(",", "'")
    return f"CHF {texte}.{reste:02}" if reste else f"CHF {texte}.-"


def question(texte, maximum):
    while True:
        print(texte)
        r = input().strip()
        if r.isdecimal() and int(r) <= maximum:
            return int(r)
        print("Ça ne joue pas.")


avoir = 2000 * 100
print("Bienvenue au casino de Montreux. Votre avoir :", chf(avoir))
while avoir >= 100:
    numero = question("Quel numéro, de zéro à quarante-neuf ?", 49)
    mise = question("Combien de francs ?", avoir // 100) * 100
    if mise == 0:
        break
    avoir -= mise
    case = math.floor(50 * random.random())
    print("Rien ne va plus... c'est le", case)
    if case == numero:
        avoir += 4 * mise
        print("On vous rend votre mise, plus", chf(3 * mise))
    elif case % 2 == numero % 2:
        avoir += mise + mise // 2
        print("On vous rend votre mise, plus", chf(mise // 2))
    print("Votre avoir :", chf(avoir))
print("Tout de bon !")
