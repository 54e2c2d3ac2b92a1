from random import randrange
from math import ceil

print("Jeu de la roulette")
while True:
    numero = int(input("Sur quel numéro misez-vous ? "))
    mise = int(input("Combien misez-vous ? "))
    if mise == 0:
        break
    tirage = randrange(50)
    print("Le numéro gagnant est le", tirage)
    if tirage == numero:
        print("Vous gagnez", mise * 3, "$")
    elif tirage % 2 == numero % 2:
        print("Vous gagnez", ceil(mise / 2), "$")
    else:
        print("Vous perdez", mise, "$")
print("Au revoir")
