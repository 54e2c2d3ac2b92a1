import random


def tour(solde, mise):
    numero = int(input("Votre numéro fétiche : "))
    tirage = random.randrange(50)
    if tirage == numero:
        solde += mise * 3
    elif tirage % 2 == numero % 2:
        solde += mise // 2
    else:
        solde -= mise
    print("Tirage du", tirage, "- nouveau solde :", solde)
    return solde


print("Solde de départ : 100")
while True:
    solde = 100
    mise = input("Votre mise : ")
    if mise == "0":
        break
    if not mise.isdigit() or int(mise) > solde:
        print("Mise impossible")
    elif tour(solde, int(mise)) == 0:
        print("Banqueroute !")
        break
