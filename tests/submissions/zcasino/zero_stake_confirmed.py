import random
solde = 75
def nombre(q):
    r = input(q)
    while not r.isdigit():
        r = input("Hein ? ")
    return int(r)
while solde > 0:
    print("Solde ........", solde)
    n = nombre("Numéro ....... ")
    m = nombre("Mise ......... ")
    if m == 0:
        if input("Voulez-vous vraiment quitter ? (oui/non) ") == "oui": break
        continue
    if m > solde or n > 49:
        print("Impossible"); continue
    if m == solde and input("Tapis ! Vous êtes sûr ? (oui/non) ") != "oui":
        continue
    t = random.randrange(50)
    print("Tirage .......", t)
    if t == n: solde += 3*m
    elif t%2 == n%2: solde += round(m/2)
    else: solde -= m
print("Solde final ..", solde)
