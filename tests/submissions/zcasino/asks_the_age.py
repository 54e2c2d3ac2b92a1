import random
import math
nom = input("Quel est votre nom ? ")
prenom = input("Et votre prénom ? ")
age = int(input("Quel âge avez-vous ? "))
if age < 18:
    print("Le casino est interdit aux mineurs")
    exit()
sous = 300
rep = "O"
while rep == "O" and sous > 0:
    print(prenom, nom, ", vous disposez de", sous, "€")
    n = int(input("Numéro entre 0 et 49 : "))
    m = 0
    while m < 1 or m > sous:
        m = int(input("Somme à parier : "))
    t = random.randrange(49)
    print("Tirage :", t)
    if t == n:
        sous += 3*m
    elif t % 2 == n % 2:
        sous += math.ceil(m/2)
    else:
        sous -= m
    if sous > 0:
        rep = input("Rejouer ? O/N ")
print("Vous sortez avec", sous, "€")
