import random
import math
capital = 1000
choix = "oui"
while choix.lower() == "oui":
    nb = int(input("Entrez le nombre sur lequel vous pariez : "))
    somme = int(input("Entrez la somme : "))
    if somme > capital or somme <= 0:
        print("Ce n'est pas possible")
        continue
    alea = random.randrange(50)
    if alea == nb:
        print("Bravo c'est le bon numéro")
        capital += somme*3
    elif alea % 2 == nb % 2:
        print("Même couleur")
        capital += math.ceil(somme/2)
    else:
        print("Dommage")
        capital -= somme
    if capital == 0: break
    choix = input("Voulez-vous refaire une partie ? (oui/non) ")
print("Vous quittez le casino avec", capital, "dollars")
