import random
import math

argent = 1000
print("Bienvenue à la roulette vous avez 1000$")
print("(pour arreter misez 0)")

while argent != 0:
    mise = int(input("mise : "))
    if mise == 0:
        break

    nombre = int(input("nombre : "))
    while nombre > 49:
        print("le nombre est trop grand")
        nombre = int(input("nombre : "))
    while nombre < 0:
        print("le nombre est trop petit")
        nombre = int(input("nombre : "))

    ordi = random.randint(0, 50)
    print("l'ordinateur a tiré le", ordi)

    if nombre == ordi:
        argent = argent + mise * 3
        print("vous avez trouvé le bon nombre bravo")
    elif nombre % 2 == 0:
        if ordi % 2 == 0:
            argent = argent + math.ceil(mise / 2)
            print("les deux sont noirs")
    elif nombre % 2 == 1:
        if ordi % 2 == 1:
            argent = argent + math.ceil(mise / 2)
            print("les deux sont rouges")
        else:
            argent = argent - mise
            print("vous avez perdu")

    print("il vous reste", argent, "$")
    print("---------------------------------")

print("c'est terminé vous avez", argent, "$")
