from random import randrange
from math import ceil
etat = {"argent": 1000, "numero": None, "mise": None}
def menu():
    print("\n== Argent : {argent}$ ==".format(**etat))
    print("J - Jouer\nA - Aide\nQ - Quitter")
    c = input("? ").upper()
    if c == "J": jeu()
    elif c == "A":
        print("Devinez le numéro."); input("(Entrée)"); menu()
    elif c == "Q": print("Bye")
    else: menu()
def jeu():
    try:
        etat["mise"] = int(input("Mise ? "))
        if not 0 < etat["mise"] <= etat["argent"]: raise ValueError
        etat["numero"] = int(input("Numéro ? "))
        if not 0 <= etat["numero"] <= 49: raise ValueError
    except ValueError:
        print("Erreur, retour au menu"); return menu()
    t = randrange(50)
    print("C'est le", t)
    if t == etat["numero"]: etat["argent"] += 3*etat["mise"]
    elif t%2 == etat["numero"]%2: etat["argent"] += ceil(1.5*etat["mise"])
    else: etat["argent"] -= etat["mise"]
    if etat["argent"] == 0:
        print("Argent : 0$, c'est fini"); return
    input("Appuyez sur une touche pour revenir au menu")
    menu()
menu()
