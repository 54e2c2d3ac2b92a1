from random import randrange
from math import ceil
def lire(txt):
    while 1:
        try: return int(input(txt))
        except ValueError: print("Ce n'est pas un nombre")
banque = lire("Avec combien entrez-vous au casino ? ")
while banque < 500:
    banque = lire("Il faut au moins 500$ pour entrer. Alors ? ")
while True:
    mise = lire("Mise (minimum 25$) : ")
    while mise < min(25, banque) or mise > banque:
        mise = lire("Le croupier refuse. Autre montant : ")
    case = lire("Case : ")
    while not 0 <= case <= 49:
        case = lire("Le croupier refuse. Autre case : ")
    b = randrange(0, 50)
    print("Rien ne va plus...", b)
    if b == case: banque += mise*3
    elif b % 2 == case % 2: banque += ceil(mise/2)
    else: banque -= mise
    print("Banque =", banque)
    if banque <= 0 or input("Tapez 1 pour continuer, 2 pour arrêter : ") != "1":
        break
