from random import randint


def couleur(n):
    if n % 2 == 0:
        return "noir"
    return "rouge"


avoir = 100
while avoir > 0:
    print("Avoir :", avoir, "$")
    try:
        mise_numero = int(input("Numéro de la mise : "))
        mise = int(input("Valeur de la mise : "))
    except ValueError:
        continue
    if mise == 0:
        break
    if mise > avoir or mise < 0:
        continue
    tirage = randint(0, 49)
    print(tirage, couleur(tirage))
    if tirage == mise_numero:
        avoir += 3 * mise
    elif couleur(tirage) == couleur(mise):
        avoir += mise // 2
    else:
        avoir -= mise
print("Avoir :", avoir, "$")
