from random import randint


def partie():
    bourse = 50
    while bourse > 0:
        print("Bourse :", bourse, "pièces")
        mise = input("Combien de pièces ? ")
        if not mise.isdigit() or int(mise) > bourse:
            print("Hein ?")
            continue
        mise = int(mise)
        if mise == 0:
            return
        case = int(input("Quelle case ? ")) % 50
        bille = randint(0, 49)
        print("La bille tombe en", bille)
        if bille == case:
            bourse += mise * 3
        elif bille % 2 == case % 2:
            bourse += mise // 2
        else:
            bourse -= mise
    print("Bourse :", bourse, "pièces")
    if input("Partie terminée ! En commencer une nouvelle ? (y/n) ") == "y":
        partie()


partie()
print("Bonne soirée")
