from random import randint

secret = randint(1, 100)
essais = 1
while (essai := int(input("Votre proposition : "))) != secret:
    print("C'est plus !" if essai < secret else "C'est moins !")
    essais += 1
print(f"Trouvé ! Nombre d'essais : {essais}")
