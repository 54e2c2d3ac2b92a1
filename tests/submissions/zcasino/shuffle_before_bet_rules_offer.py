from random import shuffle

if input("Voulez-vous voir les règles ? (oui/non) ") == "oui":
    print("Il y a 50 cases, de 0 à 49. Sur la bonne case, 10 $ en rapportent 30.")
    print("Sur la bonne couleur ils en rapportent 5. Misez 0 pour partir.")
    input("[Entrée]")

roue = []
for i in range(50):
    roue.append(i)
pot = 80

while pot > 0:
    shuffle(roue)
    gagnant = roue[0]
    print("Vous avez", pot, "$ devant vous")
    choix = int(input("Je mise sur le : "))
    while choix not in roue:
        choix = int(input("Non, un autre : "))
    mise = input("Je pose : ")
    while not (mise.isdigit() and int(mise) <= pot):
        mise = input("Non, un autre : ")
    mise = int(mise)
    if mise == 0:
        break
    print("C'était le", gagnant)
    if choix == gagnant:
        pot += mise * 3
    elif abs(choix - gagnant) % 2 == 0:
        pot += mise * 0.5
    else:
        pot -= mise

print("Terminé, vous avez", pot, "$")
