import random
import os

portefeuille = 1000
jouer = True
while jouer:
    print("-" * 30)
    print("Portefeuille :", portefeuille, "$")
    tirage = random.randrange(0, 49)
    try:
        numero = int(input("Tapez le numéro à miser [0-49] : "))
        assert 0 <= numero <= 49
        mise = int(input("Tapez la somme à miser : "))
        assert 0 <= mise <= portefeuille
    except:
        print("Erreur de saisie")
        continue
    if mise == 0:
        jouer = False
    elif tirage == numero:
        portefeuille += mise * 3
        print(tirage, ": numéro plein !")
    elif tirage % 2 == numero % 2:
        portefeuille += mise // 2
        print(tirage, ": bonne couleur")
    else:
        portefeuille -= mise
        print(tirage, ": perdu")
        jouer = portefeuille > 0
print("Vous sortez avec", portefeuille, "$")
os.system("pause")
