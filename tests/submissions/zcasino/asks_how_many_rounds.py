import random, math
cave = int(input("Montant de votre cave : "))
nb = int(input("Combien de parties voulez-vous faire ? "))
for i in range(nb):
    print("Partie", i+1, "sur", nb)
    n = int(input("Numéro : "))
    m = int(input("Mise : "))
    while m > cave or m <= 0:
        m = int(input("Mise : "))
    t = random.randrange(50)
    if t == n: cave += 3*m
    elif t%2 == n%2: cave += math.ceil(m/2)
    else: cave -= m
    print("Sortie :", t, "- cave :", cave)
