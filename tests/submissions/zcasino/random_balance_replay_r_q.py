from random import randint

jetons = randint(10, 30) * 10
print("Le croupier vous offre {} jetons de bienvenue.".format(jetons))

choix = "r"
while choix == "r":
    numero = int(input("Numéro porte-bonheur (0-49) : "))
    if not 0 <= numero <= 49:
        continue
    mise = input("Nombre de jetons : ")
    while not mise.isdecimal() or int(mise) > jetons:
        mise = input("Recommencez : ")
    mise = int(mise)
    if mise == 0:
        break

    boule = randint(1, 50) - 1
    print("Rien ne va plus... {} !".format(boule))
    if boule == numero:
        jetons += mise * 3
    elif boule % 2 == numero % 2:
        jetons += round(mise * 0.5)
    else:
        jetons -= mise
    print("Vous possédez {} jetons.".format(jetons))
    if jetons == 0:
        break

    choix = ""
    while choix != "r" and choix != "q":
        choix = input("(r)ejouer ou (q)uitter : ")

print("À bientôt !")
