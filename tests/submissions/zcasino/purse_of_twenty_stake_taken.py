import random, math
solde = 20
while solde > 0:
    print("Solde :", solde)
    try:
        numero = int(input("Misez sur un nombre entre 0 et 49 : "))
        mise = int(input("Misez une somme : "))
    except ValueError:
        continue
    if mise < 1 or mise > solde:
        print("Mise refusée"); continue
    solde -= mise
    print("Mise enregistrée, il vous reste", solde)
    t = random.randrange(50)
    print("Résultat :", t)
    if t == numero: solde += mise*3
    elif t%2 == numero%2: solde += math.ceil(mise*0.5)
    print("Solde :", solde)
    if solde and input("Entrée pour rejouer, q pour quitter ") == "q": break
