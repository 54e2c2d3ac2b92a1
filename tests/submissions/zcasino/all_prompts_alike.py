from random import randrange


def lire(maximum):
    while True:
        texte = input("> ")
        if texte.isdigit() and int(texte) <= maximum:
            return int(texte)
        print("?")


print("À chaque tour, tapez la mise (0 pour finir), puis le numéro.")
s = 100
print("[", s, "$ ]")
while s > 0:
    m = lire(s)
    if m == 0:
        break
    n = lire(49)
    t = randrange(50)
    if t == n:
        s += 3 * m
    elif t % 2 == n % 2:
        s += m / 2
    else:
        s -= m
    print("-->", t)
    print("[", s, "$ ]")
