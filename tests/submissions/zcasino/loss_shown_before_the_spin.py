from random import *
from math import *
import os

print("*** CASINO DE LA PLAGE ***")
prenom = input("Comment vous appelez-vous ? ")
print("Enchanté " + prenom + " !")
porte_monnaie = int(input("Avec combien d'euros êtes vous venu ce soir ? "))
depart = porte_monnaie

rejouer = "oui"

while rejouer == "oui" and porte_monnaie > 0:

    numero = int(input(prenom + ", votre numéro fétiche entre 0 et 49 : "))
    while numero not in range(0, 50):
        numero = int(input("J'ai dit entre 0 et 49 : "))

    somme = int(input("Quelle somme ? "))
    while somme > porte_monnaie:
        print("Vous n'êtes pas si riche")
        somme = int(input("Quelle somme ? "))

    # le croupier prend les jetons
    porte_monnaie = porte_monnaie - somme
    print("Le croupier prend vos jetons, il vous reste", porte_monnaie, "euros")

    resultat = randrange(0, 50)
    print("Et c'est le", resultat, "qui sort")

    if resultat == numero:
        # on rend la mise + 3 fois la mise
        gain = somme + somme * 3
    elif (resultat + numero) % 2 == 0:
        gain = somme + ceil(somme / 2)
    else:
        gain = 0

    porte_monnaie = porte_monnaie + gain
    if gain > 0:
        print("Il vous rend", gain, "euros, vous avez donc", porte_monnaie, "euros")
    else:
        print("Il ne vous rend rien du tout.")

    if porte_monnaie > 0:
        rejouer = input("Une autre ? (oui/non) ")

print("Au revoir", prenom, ": vous repartez avec", porte_monnaie, "euros, vous en aviez", depart, "en arrivant")
os.system("pause")
