import secrets
import sys

credit = 1000
print("Crédit :", credit)

while credit > 0:
    nombre = input("Nombre ? ")
    enjeu = input("Enjeu ? ")
    if enjeu == "0":
        sys.exit("Merci de votre visite.")
    if not nombre.isdigit() or not enjeu.isdigit():
        print("Je n'ai pas compris.")
    elif int(nombre) > 49 or int(enjeu) > credit:
        print("C'est trop.")
    else:
        secret = secrets.randbelow(50)
        if secret == int(nombre):
            print("Gagné !")
            credit += int(enjeu) * 3
        elif secret % 2 == int(nombre) % 2:
            print("Presque !")
            credit += int(enjeu) // 2
        else:
            print("Perdu !")
            credit -= int(enjeu)
        print("Crédit :", credit)
