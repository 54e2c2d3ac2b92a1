from random import randrange

try:
    with open("sauvegarde.txt") as fichier:
        argent = int(fichier.read())
except FileNotFoundError:
    argent = 0
if argent == 0:
    argent = 120

print("Votre compte contient", argent, "$")
while argent > 0 and input("Voulez-vous jouer un tour ? (o/n) ") == "o":
    try:
        numero = int(input("Misez sur un numéro entre 0 et 49 : "))
        mise = int(input("Misez une somme : "))
        if numero < 0 or numero > 49 or mise < 0 or mise > argent:
            raise ValueError
    except ValueError:
        print("Tour annulé.")
        continue
    if mise == 0:
        break
    tirage = randrange(50)
    if tirage == numero:
        argent += 3 * mise
    elif tirage % 2 == numero % 2:
        argent += int(mise / 2)
    else:
        argent -= mise
    print("Le", tirage, "sort. Votre compte contient", argent, "$")
    with open("sauvegarde.txt", "w") as fichier:
        fichier.write(str(argent))

print("Partie sauvegardée.")
