import random
import math
def saisie(t, mini, maxi):
    v = mini - 1
    while v < mini or v > maxi:
        try: v = int(input(t))
        except ValueError: v = mini - 1
    return v
total = saisie("Combien d'argent voulez-vous miser ce soir ? ", 1, 100000)
suite = True
while suite:
    pari = saisie("Combien voulez-vous miser sur ce tour ? ", 1, total)
    nombre = saisie("Sur quoi voulez-vous miser ? ", 0, 49)
    res = random.randrange(50)
    print("Résultat", res)
    if res == nombre: total += pari*3
    elif res%2 == nombre%2: total += math.ceil(pari/2)
    else: total -= pari
    print("Total :", total)
    if total == 0: suite = False
    else: suite = input("Voulez-vous encore miser (o/n) ? ") == "o"
