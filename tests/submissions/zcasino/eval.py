from random import *
S = eval(input("Somme de départ = "))
M = 1
while S > 0 and M != 0:
    N = eval(input("N = "))
    M = eval(input("Mise = "))
    while M > S:
        M = eval(input("Trop ! Mise = "))
    R = randrange(1, 50)
    print("R =", R)
    if R == N: S = S + 3*M
    elif R % 2 == N % 2: S = S + M/2
    else: S = S - M
    print("S =", S)
