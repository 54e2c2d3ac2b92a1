import os
from random import randrange
from math import ceil
def cadre(*l):
    print("+" + "-"*30 + "+")
    for x in l: print("|" + str(x).center(30) + "|")
    print("+" + "-"*30 + "+")
credit = 400
cadre("Z C A S I N O", "v1.0 - 2017")
input("Appuyez sur Entrée pour commencer...")
while credit > 0:
    os.system("cls")
    cadre("CREDIT", credit)
    cadre("NUMERO ?")
    n = input(">>> ")
    cadre("MISE ?")
    m = input(">>> ")
    if not (n.isdigit() and m.isdigit()) or int(n) > 49 or int(m) > credit or int(m) == 0:
        cadre("ERREUR"); continue
    n = int(n); m = int(m)
    input("Appuyez sur Entrée pour lancer la bille...")
    t = randrange(50)
    cadre("TIRAGE", t)
    if t == n: credit += 3*m
    elif t%2 == n%2: credit += ceil(m/2)
    else: credit -= m
    cadre("CREDIT", credit)
    if credit > 0:
        cadre("[R]ejouer", "[Q]uitter")
        if input(">>> ").upper() == "Q": break
os.system("pause")
