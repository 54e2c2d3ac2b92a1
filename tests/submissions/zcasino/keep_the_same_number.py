from random import randrange
from math import ceil

def choisir_numero():
    n = 50
    while n not in range(0, 50):
        n = int(input("Sur quel numéro voulez-vous miser ? "))
    return n

compte = 1000
print("Votre compte est crédité de", compte, "$")
numero = choisir_numero()
while True:
    mise = int(input("Combien sur le {} ? ".format(numero)))
    if mise == 0:
        break
    if mise > compte or mise < 0:
        print("Votre compte ne le permet pas")
        continue
    roue = randrange(50)
    print("La roue s'arrête sur", roue)
    if roue == numero:
        compte += mise * 3
    elif roue % 2 == numero % 2:
        compte += ceil(mise / 2)
    else:
        compte -= mise
    print("Etat du compte :", compte, "$")
    if compte == 0:
        break
    if input("Rejouer ? (o/n) ") != "o":
        break
    if input("Garder le même numéro ? (o/n) ") != "o":
        numero = choisir_numero()
print("Merci de votre visite")
