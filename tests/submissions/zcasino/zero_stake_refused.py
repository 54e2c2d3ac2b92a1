from random import randrange
from math import ceil

budget = 1000
print("Votre budget est de", budget, "$")
stop = "non"
while stop != "oui" and budget > 0:
    numero = int(input("Sur quel numéro voulez-vous miser ? "))
    mise = 0
    while mise <= 0 or mise > budget:
        try:
            mise = int(input("Montant de la mise : "))
        except ValueError:
            mise = 0
        if mise <= 0 or mise > budget:
            print("Il faut miser entre 1 et", budget, "$")
    tirage = randrange(50)
    print("Les jeux sont faits :", tirage)
    if tirage == numero:
        budget += mise * 3
    elif tirage % 2 == numero % 2:
        budget += ceil(mise / 2)
    else:
        budget -= mise
    print("Votre budget est de", budget, "$")
    if budget > 0:
        stop = input("Voulez-vous arrêter de jouer ? (oui/non) ")
print("Merci d'avoir joué")
