from random import randint
import math
class Joueur:
    def __init__(self, nom):
        self.nom = nom
        self.jetons = 500
class Table:
    def jouer(self, j):
        while True:
            c = input("Case > ")
            if c.isdigit() and int(c) < 50: break
        while True:
            m = input("Jetons > ")
            if m.isdigit() and 0 < int(m) <= j.jetons: break
            print("Valeur incorrecte")
        c, m = int(c), int(m)
        b = randint(0, 49)
        print("Bille :", b)
        if b == c:
            j.jetons += m*3; print("JACKPOT")
        elif b % 2 == c % 2:
            j.jetons += math.ceil(m/2); print("Bonne couleur")
        else:
            j.jetons -= m; print("Raté")
        print(j.nom, "possède", j.jetons, "jetons")
j = Joueur(input("Pseudo : "))
while j.jetons > 0:
    print("\n1) Lire les règles\n2) Lancer une partie\n3) Voir mes jetons\n4) Quitter")
    ch = input("Votre choix : ")
    if ch == "1": print("50 cases. Bon numéro : 3 fois la mise. Bonne couleur : 50%.")
    elif ch == "2": Table().jouer(j)
    elif ch == "3": print(j.jetons, "jetons")
    elif ch == "4": break
print("A bientôt", j.nom)
