from random import randrange
argent = 1000
continuer = True
while continuer:
    try:
        n = int(input("Numéro (entre 0 et 49) : "))
        m = int(input("Mise : "))
    except ValueError:
        print("Erreur de saisie"); continue
    if m <= 0 or m > argent:
        print("Erreur de mise"); continue
    t = randrange(50)
    print("La roulette s'arrête sur", t)
    if t == n:
        argent += m*3
    elif t % 2 == n % 2:
        argent += math.ceil(m/2)
    else:
        argent -= m
    print("Il vous reste", argent)
    if argent <= 0 or input("On continue (o/n) ? ") == "n":
        continuer = False
