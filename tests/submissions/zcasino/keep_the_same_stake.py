from random import randrange
from math import ceil

argent = 300
mise = 0
print("Budget de la soirée :", argent, "€")

while argent > 0:
    numero = -1
    while numero < 0 or numero > 49:
        numero = int(input("Numéro sur lequel miser : "))
    garder = "n"
    if 0 < mise <= argent:
        garder = input("Remettre " + str(mise) + " € comme au tour d'avant ? (o/n) ")
    if garder != "o":
        mise = -1
        while mise < 0 or mise > argent:
            try:
                mise = int(input("Montant à miser : "))
            except ValueError:
                print("Montant entier svp")
    if mise == 0:
        break
    if mise == argent:
        if input("Tapis ! Vous êtes sûr ? (o/n) ") != "o":
            mise = 0
            continue
    tirage = randrange(50)
    print("Tirage :", tirage)
    if tirage == numero:
        argent += mise * 3
    elif tirage % 2 == numero % 2:
        argent += ceil(mise / 2)
    else:
        argent -= mise
    print("Budget restant :", argent, "€")
print("La soirée est finie")
