import random, math
argent = 200
rep = "o"
while rep == "o" or "O":
    try:
        n = int(input("numero : "))
        m = int(input("mise : "))
    except ValueError:
        print("pas un nombre"); continue
    if m > argent or m <= 0:
        print("mise pas bonne"); continue
    t = random.randrange(50)
    print("tirage", t)
    if t == n: argent += 3*m
    elif t%2 == n%2: argent += math.ceil(m/2)
    else: argent -= m
    print("argent", argent)
    rep = input("rejouer o/n : ")
