import random

gains = 100
reponse = "oui"
print("Vous commencez à", gains, "euros")
while reponse == "oui":
    numero = int(input("Numéro ? "))
    mise = input("Mise ? ")
    while not mise.isdigit() or int(mise) > gains:
        mise = input("Mise ? ")
    mise = int(mise)
    if mise == 0:
        break
    tirage = random.randrange(50)
    if tirage == numero:
        gains += mise * 3
        print(tirage, "c'est votre numéro")
    elif tirage % 2 and numero % 2:
        gains += mise / 2
        print(tirage, "c'est votre couleur")
    else:
        gains -= mise
        print(tirage, "c'est perdu")
    print("Vous êtes à", gains, "euros")
    if gains == 0:
        break
    reponse = input("Retenter votre chance ? (oui/non) ")
