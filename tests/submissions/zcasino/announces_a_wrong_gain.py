from random import randrange

numero = int(input("Numéro : "))
mise = int(input("Mise : "))
tirage = randrange(50)
if tirage == numero:
    print("Le", tirage, "! Vous gagnez", 2 * mise)
elif tirage % 2 == numero % 2:
    print("Le", tirage, ": vous gagnez", mise / 2)
else:
    print("Le", tirage, ": perdu")
