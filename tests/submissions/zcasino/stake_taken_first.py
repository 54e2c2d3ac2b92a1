from random import randrange
from math import ceil
import time
bourse = 250
while True:
    num = mise = -1
    while num < 0 or num > 49:
        try: num = int(input("Faites vos jeux (0 à 49) : "))
        except ValueError: pass
    while mise <= 0 or mise > bourse:
        try: mise = int(input("Combien sur le %d ? " % num))
        except ValueError: pass
    bourse -= mise
    print("Vous posez", mise, "$, votre bourse est de", bourse, "$")
    for i in (3, 2, 1):
        print(i, "..."); time.sleep(1)
    r = randrange(50)
    print("==>", r)
    if r == num:
        bourse += mise + 3*mise
        print("Gagné, votre bourse est de", bourse, "$")
    elif r % 2 == num % 2:
        bourse += mise + ceil(mise/2)
        print("Pas mal, votre bourse est de", bourse, "$")
    else:
        print("Le croupier ramasse votre mise.")
    if bourse == 0: break
    if input("Une autre ? [Y/n] ").lower() == "n": break
