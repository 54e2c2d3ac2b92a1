import random

solde = 100
print("Bienvenue, votre solde est de " + solde + " $")

while solde > 0:
    mise = int(input("Mise ? "))
    if mise == 0:
        break
    numero = int(input("Numéro ? "))
    tirage = random.randrange(50)
    if tirage == numero:
        solde += 3 * mise
    elif tirage % 2 == numero % 2:
        solde += mise / 2
    else:
        solde -= mise
    print("Tirage :", tirage, "Solde :", solde)
