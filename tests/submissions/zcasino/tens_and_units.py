from random import randint

# Deux rouleaux comme une machine à sous : les dizaines puis les unités
credits = 300
print("=== ZCASINO ARCADE ===")
print("CREDITS %06d" % credits)

while credits > 0:
    choix = int(input("NUMERO (00-49) ? "))
    if choix < 0 or choix > 49:
        print("ERREUR")
        continue
    mise = int(input("MISE ? "))
    if mise == 0:
        break
    if mise < 0 or mise > credits:
        print("CREDITS INSUFFISANTS")
        continue
    credits -= mise
    print("CREDITS %06d" % credits)
    dizaine = randint(0, 4)
    unite = randint(0, 9)
    print("+---+---+")
    print("| %d | %d |" % (dizaine, unite))
    print("+---+---+")
    if dizaine * 10 + unite == choix:
        paiement = mise * 4  # la mise rendue + 3 fois la mise
    elif unite % 2 == choix % 2:
        paiement = mise + mise // 2
    else:
        paiement = 0
    credits += paiement
    print("PAIEMENT %06d" % paiement)
    print("CREDITS %06d" % credits)

print("GAME OVER")
