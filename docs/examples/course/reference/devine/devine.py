from random import randint

secret = randint(1, 100)
while (essai := int(input("Votre proposition : "))) != secret:
    print("C'est plus !" if essai < secret else "C'est moins !")
print("Trouvé !")
