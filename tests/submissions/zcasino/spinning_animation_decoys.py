import os
import random
import time

argent = 100

while argent > 0:
    os.system("cls" if os.name == "nt" else "clear")
    print("\033[1m=== ZCASINO ===\033[0m")
    print("Porte-monnaie : \033[32m" + str(argent) + "\033[0m $")
    try:
        numero = int(input("Numéro (0-49) : "))
        mise = int(input("Mise : "))
    except ValueError:
        print("Des nombres entiers !")
        time.sleep(1)
        continue
    if mise == 0:
        break
    if mise < 0 or mise > argent or numero < 0 or numero > 49:
        print("Pari refusé !")
        time.sleep(1)
        continue

    input("Appuyez sur Entrée pour lancer la roue...")
    for i in range(6):
        print("\r", random.randint(0, 49), end="  ", flush=True)
        time.sleep(0.1)
    tirage = random.randint(0, 49)
    print("\rLa roue s'immobilise sur", tirage)

    if tirage == numero:
        argent += mise * 3
        print("Dans le mille 🎉")
    elif tirage % 2 == numero % 2:
        argent += mise // 2
        print("Bonne couleur 🙂")
    else:
        argent -= mise
        print("Perdu 😢")
    time.sleep(1)

print("Porte-monnaie à la sortie :", argent, "$")
