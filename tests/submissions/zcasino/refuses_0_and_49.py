from random import randrange


def choisir_numero():
    numero = int(input("Choisissez une case entre 0 et 49 : "))
    if 0 < numero < 49:
        return numero
    print("Cette case n'est pas sur le tapis.")
    return choisir_numero()


def choisir_mise():
    mise = input("Choisissez votre mise : ")
    if mise.isdigit() and int(mise) <= reserve:
        return int(mise)
    print("Cette mise n'est pas permise.")
    return choisir_mise()


reserve = 600
while reserve > 0:
    print("Réserve :", reserve)
    numero = choisir_numero()
    mise = choisir_mise()
    if mise == 0:
        break
    tirage = randrange(50)
    print("Case gagnante :", tirage)
    if tirage == numero:
        reserve += mise * 3
    elif tirage % 2 == numero % 2:
        reserve += mise // 2
    else:
        reserve -= mise
print("Réserve :", reserve)
