import random
from math import ceil
compte = 1000
print("Bonsoir, votre compte est crédité de 1000 $")
r = input("Souhaitez-vous vous asseoir à la table ? (Oui/Non) ")
if r == "Oui":
    n = int(input("Pour débuter, donnez un nombre de 0 à 49 : "))
while r == "Oui":
    m = int(input("Montant engagé : "))
    while m <= 0 or m > compte:
        m = int(input("Soyez sérieux : "))
    t = random.randrange(50)
    print("Sortie du", t)
    if t == n: compte += m*3
    elif t%2 == n%2: compte += ceil(m/2)
    else: compte -= m
    print("Compte :", compte, "$")
    if compte == 0: break
    r = input("La chance va tourner, vous retentez ? (Oui/Non) ")
    if r == "Oui":
        n = int(input("Alors, lequel cette fois ? "))
print("Bonne soirée")
