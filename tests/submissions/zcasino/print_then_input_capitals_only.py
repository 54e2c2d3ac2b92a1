import random
import math

Argent = 300
Rep = "O"
print("BIENVENUE AU ZCASINO")
while Rep == "O":
    print("Vous disposez de", Argent, "dollars")
    print("Entrez le nombre sur lequel vous misez")
    Nb = int(input())
    while Nb > 49 or Nb < 0:
        print("Erreur")
        Nb = int(input())
    print("Entrez le montant")
    Montant = input()
    while Montant.isnumeric() == False or int(Montant) > Argent:
        print("Erreur")
        Montant = input()
    Montant = int(Montant)
    if Montant == 0:
        break
    Hasard = random.randint(0, 49)
    if Hasard == Nb:
        Argent = Argent + Montant * 3
    elif Hasard % 2 == 0 and Nb % 2 == 0:
        Argent = Argent + math.floor(Montant / 2)
    elif Hasard % 2 == 1 and Nb % 2 == 1:
        Argent = Argent + math.floor(Montant / 2)
    else:
        Argent = Argent - Montant
    print("Cela vous fait", Argent, "dollars car c'est le", Hasard, "qui est sorti")
    if Argent == 0:
        break
    print("Une autre partie ? O/N")
    Rep = input()
print("FIN")
