import random

ROUE = list(range(50))
solde = 100

while solde > 0:
    print("Solde :", solde)
    ligne = input("Numéro et mise, séparés par un espace (ex : 17 5) : ")
    try:
        numero, mise = ligne.split()
        numero = int(numero)
        mise = int(mise)
    except ValueError:
        print("Il faut deux entiers.")
        continue
    if mise == 0:
        break
    if numero not in ROUE or mise < 0 or mise > solde:
        print("Pari impossible.")
        continue
    sorti = random.choice(ROUE)
    print("Le", sorti, ["noir", "rouge"][sorti % 2])
    if sorti == numero:
        solde += 3 * mise
    elif sorti % 2 == numero % 2:
        solde += (mise + 1) // 2
    else:
        solde -= mise

print("Solde final :", solde)
