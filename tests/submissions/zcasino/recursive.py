import random, math, sys
def demande_numero():
    try:
        x = int(input("Sur quel numéro voulez-vous miser ? "))
    except ValueError:
        return demande_numero()
    if x not in range(50):
        print("Entre 0 et 49 svp")
        return demande_numero()
    return x
def demande_mise(a):
    try:
        x = int(input("Combien voulez-vous miser ? "))
        assert 0 < x <= a
        return x
    except (ValueError, AssertionError):
        print("Non.")
        return demande_mise(a)
def encore(a):
    r = input("On remet ça ? ")
    if r == "oui": tour(a)
    elif r == "non": print("Vous repartez avec", a, "$")
    else:
        print("Je n'ai pas compris")
        encore(a)
def tour(a):
    n = demande_numero(); m = demande_mise(a)
    t = random.randrange(50)
    print("Le", t, "!")
    if t == n: a = a + m*3
    elif (t+n) % 2 == 0: a = a + math.ceil(m*.5)
    else: a = a - m
    print("Porte-monnaie :", a)
    if a == 0: sys.exit("Ruiné !")
    encore(a)
tour(1000)
