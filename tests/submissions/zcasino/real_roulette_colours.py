import random
rouges = [1,3,5,7,9,12,14,16,18,19,21,23,25,27,30,32,34,36,37,39,41,43,45,47,49]
noirs = [i for i in range(50) if i not in rouges]
tune = 100
while tune > 0:
    n = int(input("Quel numéro jouez-vous ? "))
    m = int(input("Quel montant jouez-vous ? "))
    while m <= 0 or m > tune:
        m = int(input("Montant entre 1 et " + str(tune) + " : "))
    t = random.choice(rouges + noirs)
    if t == n:
        tune += 3*m; print("Le", t, "! Gagné")
    elif (t in rouges and n in rouges) or (t in noirs and n in noirs):
        tune += m//2; print("Le", t, ", même couleur")
    else:
        tune -= m; print("Perdu")
    print("Reste", tune)
    if tune > 0 and input("Continuer ? ") in ("n", "non"): break
