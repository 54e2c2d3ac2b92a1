import random

banque = 500
pseudo = input("Comment vous appelez-vous ? ")
print("Bonjour " + pseudo + " !")

while banque > 0:
    print()
    print("1 - Lire les règles")
    print("2 - Jouer")
    print("3 - Voir mon compte")
    print("4 - Partir")
    choix = input("Votre choix : ")
    if choix == "1":
        print("Bon numéro : 3 fois la mise. Bonne couleur : 50 % de la mise.")
    elif choix == "2":
        num = int(input(pseudo + ", choisissez un numéro entre 0 et 49 : "))
        if num < 0 or num > 49:
            print("Numéro inconnu")
            continue
        try:
            somme = int(input("Somme à jouer : "))
        except ValueError:
            print("Somme incorrecte")
            continue
        if somme == 0:
            break
        if somme < 0 or somme > banque:
            print("Somme incorrecte")
            continue
        resultat = random.randrange(0, 50)
        print("Résultat :", resultat)
        if resultat == num:
            banque += somme * 3
        elif resultat % 2 == num % 2:
            banque += somme / 2
        else:
            banque -= somme
        print("Compte de " + pseudo + " : " + str(banque) + "$")
    elif choix == "3":
        print("Compte de " + pseudo + " : " + str(banque) + "$")
    elif choix == "4":
        break

print("Au revoir " + pseudo + ", vous avez " + str(banque) + "$")
