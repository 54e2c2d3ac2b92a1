from random import randrange
from math import ceil
argent = 1000
fini = False
print("Vous avez", argent, "$")
while not fini:
    try:
        num = int(input("Choisissez un numéro (0-49) : "))
        mise = int(input("Votre mise : "))
    except ValueError:
        print("Des chiffres !!")
        continue
    if num < 0 or num > 49 or mise <= 0 or mise > argent:
        print("Pari invalide")
        continue
    if input("Vous misez {}$ sur le {}. Êtes-vous sûr ? (o/n) ".format(mise, num)) != "o":
        continue
    g = randrange(50)
    print("Numéro gagnant :", g)
    if g == num: argent += mise*3
    elif g % 2 == num % 2: argent += ceil(mise/2)
    else: argent -= mise
    print("Vous avez", argent, "$")
    if argent == 0:
        fini = True
    elif input("Quitter la table ? (o/n) ") == "o":
        if input("Vraiment ? (o/n) ") == "o":
            fini = True
