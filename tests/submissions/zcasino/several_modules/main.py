import saisie
from table import Roulette, SOMME_DEPART

roulette = Roulette()
fortune = SOMME_DEPART
print("Fortune :", fortune, "$")

while fortune > 0:
    numero = saisie.entier("Numéro joué", 49)
    roulette.lancer()
    mise = saisie.entier("Somme misée", fortune)
    if mise == 0:
        break
    fortune += roulette.gain(numero, mise)
    print("Sortie du", roulette.bille)
    print("Fortune :", fortune, "$")
