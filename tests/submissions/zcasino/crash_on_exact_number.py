import random
solde = 100
while solde > 0:
    print("Votre solde est de", solde)
    mise = int(input("Votre mise, 0 pour sortir : "))
    if mise == 0:
        break
    if mise > solde:
        print("Vous n'avez pas assez")
        continue
    n = int(input("Votre case : "))
    t = random.randint(0, 49)
    if n == t:
        print("Vous gagnez " + mise*3 + " euros")
        solde += mise*3
    elif n%2 == t%2:
        solde += mise//2
    else:
        solde -= mise
print("Solde final", solde)
