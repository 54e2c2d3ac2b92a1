from random import randrange
import math
porte_feuille = 1000
stop = 0
while stop == 0:
    case = int(input("Veuillez saisir la case : "))
    mise = int(input("Veuillez saisir la mise : "))
    while mise > porte_feuille or mise == 0:
        mise = int(input("Veuillez re-saisir la mise : "))
    roue = randrange(50)
    print("Roue :", roue)
    if roue == case:
        porte_feuille += mise * 3
    elif roue % 2 == 0 and case % 2 == 0:
        porte_feuille += math.ceil(mise / 2)
    else:
        porte_feuille -= mise
    print("Portefeuille :", porte_feuille)
    if porte_feuille <= 0: stop = 1
    else: stop = int(input("0 : continuer / 1 : arrêter\n"))
