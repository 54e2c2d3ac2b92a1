import outils

monnaie = 10
print("Petit casino entre amis")

while True:
    print("Tu as", monnaie, "$.")
    if monnaie <= 0:
        ajout = outils.entier("Combien veux-tu recharger ? (0 pour arrêter) ")
        if ajout == 0:
            break
        monnaie += ajout
        continue
    mise = outils.entier("Ta mise : ")
    if mise == 0:
        break
    if mise > monnaie:
        print("Impossible.")
        continue
    numero = outils.entier("Ton numéro : ")
    while numero not in range(0, 51):
        numero = outils.entier("Ton numéro : ")
    bille = outils.tirer()
    if bille == numero:
        monnaie += 3 * mise
    elif outils.pair(bille) == outils.pair(numero):
        monnaie += -(-mise // 2)
    else:
        monnaie -= mise
print("À la prochaine")
