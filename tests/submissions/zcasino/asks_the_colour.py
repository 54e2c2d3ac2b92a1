from random import randrange
from math import ceil
print("1. Facile (1000$)\n2. Moyen (500$)\n3. Difficile (100$)")
niv = ""
while niv not in ("1", "2", "3"):
    niv = input("Niveau : ")
argent = {"1": 1000, "2": 500, "3": 100}[niv]
civ = input("Êtes-vous un homme ou une femme ? (H/F) ")
titre = "Madame" if civ == "F" else "Monsieur"
while argent:
    n = input(titre + ", votre numéro ? ")
    if n not in [str(i) for i in range(50)]: continue
    m = input(titre + ", votre mise ? ")
    if not m.isdigit() or not 0 < int(m) <= argent:
        print("Hélas non"); continue
    n, m, t = int(n), int(m), randrange(50)
    print(t, "noir, pair" if t%2 == 0 else "rouge, impair")
    argent += 3*m if t == n else (ceil(m/2) if t%2 == n%2 else -m)
    print(titre, "a", argent, "$")
    if argent and input("c pour continuer, s pour sortir : ") == "s": break
