import random

points = 100
manche = 1
while True:
    print("Manche", manche, "-", points, "points")
    try:
        mise = int(input("Points misés (0 pour arrêter) : "))
    except ValueError:
        print("Il faut un entier")
        continue
    if mise == 0:
        break
    numero = int(input("Numéro visé : "))
    tirage = random.randint(0, 49)
    print("La roulette donne", tirage)
    if numero == tirage:
        points += mise * 3
    elif numero % 2 == tirage % 2:
        points += mise / 2
    else:
        points -= mise
    manche += 1
print("Score final :", points, "points en", manche - 1, "manches")
