from random import randrange

numero = int(input("Numéro : "))
mise = int(input("Mise : "))
print("Vous misez", mise, "sur le", numero)
tirage = randrange(50)
