from random import randrange

total = 100

def demande_numero():
    global numero
    numero = input("Sur quelle case poses-tu tes jetons ? ")
    if numero not in [str(i) for i in range(1, 50)]:
        print("De 0 à 49 seulement")
        demande_numero()

def demande_mise():
    global mise
    mise = input("Combien de jetons (tu en as " + str(total) + ") ? ")
    if not mise.isnumeric() or int(mise) > total:
        print("Pas possible")
        demande_mise()

def jeu():
    global total
    demande_numero()
    demande_mise()
    tirage = randrange(50)
    print("-->", tirage)
    if str(tirage) == numero:
        total += int(mise) * 3
        print("Tu triples !")
    elif tirage % 2 == int(mise) % 2:
        total += int(mise) // 2
        print("Bonne couleur")
    else:
        total -= int(mise)
        print("Perdu")
    if total > 0 and mise != "0":
        jeu()

jeu()
print("Terminé avec", total, "jetons")
