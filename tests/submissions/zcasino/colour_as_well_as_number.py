from random import choice

cases = {"noir": range(0, 50, 2), "rouge": range(1, 50, 2)}
capital = 150

while capital > 0:
    print("Capital :", capital, "$")
    mise = input("Quelle est votre mise ? ")
    if not mise.isdigit() or int(mise) > capital:
        print("Le croupier refuse.")
        continue
    mise = int(mise)
    if mise == 0:
        break
    numero = int(input("Quel numéro, de 0 à 49 ? "))
    if numero < 0 or numero > 49:
        print("Le croupier refuse.")
        continue
    couleur = input("Quelle couleur (rouge/noir) ? ")
    while couleur not in cases or numero not in cases[couleur]:
        print("Attention, les pairs sont noirs et les impairs sont rouges.")
        couleur = input("Quelle couleur (rouge/noir) ? ")

    tirage = choice(range(50))
    print("Numéro gagnant :", tirage)
    if tirage == numero:
        capital += 3 * mise
    elif tirage in cases[couleur]:
        capital += mise // 2
    else:
        capital -= mise

print("Vous quittez la table avec", capital, "$")
