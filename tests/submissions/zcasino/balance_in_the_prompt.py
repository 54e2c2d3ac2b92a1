from random import randrange
fric = 150
while fric > 0:
    s = input("[%s$] mise ? " % fric)
    if not s.isdigit() or int(s) > fric:
        continue
    s = int(s)
    if s == 0: break
    k = int(input("[%s$] numéro ? " % fric))
    d = randrange(50)
    if d == k:
        print("Plein !"); fric += 3*s
    elif d & 1 == k & 1:
        print("Couleur"); fric += s//2
    else:
        print("Perdu"); fric -= s
else:
    print("[0$] fauché")
