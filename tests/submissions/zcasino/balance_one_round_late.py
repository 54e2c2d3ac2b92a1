from random import randrange
from math import ceil
argent = 300
encore = "o"
while encore != "n" and argent > 0:
    print("Nouvelle manche, vous avez", argent, "$")
    n = int(input("Numéro choisi : "))
    m = 0
    while not 0 < m <= argent:
        m = int(input("Somme misée : "))
    t = randrange(50)
    if t == n:
        argent += 3*m; print("Gagné :", 3*m, "$")
    elif t%2 == n%2:
        argent += ceil(m/2); print("Gagné :", ceil(m/2), "$")
    else:
        argent -= m; print("Perdu :", m, "$")
    if argent > 0: encore = input("Autre manche (o/n) ? ")
print("Merci d'être venu")
