import random

solde = 100.0
record = solde
print(f"Vous démarrez avec {solde:.2f} €".replace(".", ","))

while True:
    numero = int(input("Un numéro entre 0 et 49 : "))
    if numero < 0 or numero > 49:
        continue
    try:
        mise = float(input("Une mise : "))
    except ValueError:
        mise = -1
    if mise < 0 or mise > solde or mise != int(mise):
        print("Mise non valable")
        continue
    if mise == 0:
        break
    tirage = random.randrange(50)
    perdu = False
    if tirage == numero:
        solde += mise * 3
    elif tirage % 2 == numero % 2:
        solde += mise * 1.5
    else:
        solde -= mise
        perdu = True
    record = max(record, solde)
    print("Tirage :", tirage)
    print(f"Solde : {solde:.2f} € (record : {record:.2f} €)".replace(".", ","))
    if solde == 0:
        break
    if perdu and input("Pas de chance. Tu abandonnes ? (oui/non) ") == "oui":
        break
