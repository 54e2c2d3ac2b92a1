import random
import time

def roulette():
    return random.randrange(50)

def couleur(n):
    if n % 2 == 0:
        return "noir"
    return "rouge"

sous = 250
print("Tu as 250 pièces d'or, aventurier.")
reponse = "oui"
while reponse in ("oui", "Oui", "OUI"):
    pari = int(input("Combien de pièces poses-tu sur la table ? "))
    nombre = int(input("Sur quel nombre (0 à 49) ? "))
    print("5.. 4.. 3.. 2.. 1..")
    time.sleep(1)
    print("La roue indique", roulette())
    if roulette() == nombre:
        sous += pari * 3
        print("Par ma barbe, tu as gagné !")
    elif couleur(roulette()) == couleur(nombre):
        sous += round(pari / 2)
        print("Au moins tu as la couleur.")
    else:
        sous -= pari
        print("Le tavernier empoche ta mise.")
    print("Bourse :", sous, "pièces")
    reponse = input("Une autre partie, oui ou non ? ")
print("Tu quittes la taverne.")
