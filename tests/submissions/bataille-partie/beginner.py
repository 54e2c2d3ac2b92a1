from cartes import *

MAXI = 10000


class Partie:
    def __init__(self, paquet):
        self.tas1 = []
        self.tas2 = []
        self.nb_plis = 0
        self.nulle = False
        i = 0
        while i < len(paquet):
            if i % 2 == 0:
                self.tas1.append(paquet[i])
            else:
                self.tas2.append(paquet[i])
            i = i + 1

    def jouer_pli(self):
        self.nb_plis = self.nb_plis + 1
        # i est la position des cartes qu'on compare
        i = 0
        while self.tas1[i].valeur == self.tas2[i].valeur:
            i = i + 2
            if i >= len(self.tas1) and i >= len(self.tas2):
                self.nulle = True
                return 0
            elif i >= len(self.tas1):
                self.tas2 = self.tas2 + self.tas1
                self.tas1 = []
                return 2
            elif i >= len(self.tas2):
                self.tas1 = self.tas1 + self.tas2
                self.tas2 = []
                return 1
        table1 = []
        table2 = []
        j = 0
        while j <= i:
            table1.append(self.tas1.pop(0))
            table2.append(self.tas2.pop(0))
            j = j + 1
        if table1[i].valeur > table2[i].valeur:
            self.tas1 = self.tas1 + table1 + table2
            return 1
        else:
            self.tas2 = self.tas2 + table2 + table1
            return 2

    def est_finie(self):
        if len(self.tas1) == 0:
            return True
        elif len(self.tas2) == 0:
            return True
        elif self.nulle == True:
            return True
        elif self.nb_plis >= MAXI:
            return True
        else:
            return False

    def jouer(self):
        while self.est_finie() == False:
            self.jouer_pli()
        if len(self.tas2) == 0:
            return 1
        elif len(self.tas1) == 0:
            return 2
        else:
            return 0


germe = int(input("Germe : "))
nb = int(input("Nombre de plis à afficher : "))
p = Partie(paquet_melange(germe))
while p.nb_plis < nb and p.est_finie() == False:
    c1 = p.tas1[0]
    c2 = p.tas2[0]
    p.jouer_pli()
    texte = "Pli " + str(p.nb_plis) + " : " + str(c1) + " contre " + str(c2)
    texte = texte + ", tas " + str(len(p.tas1)) + " et " + str(len(p.tas2))
    print(texte)
gagnant = p.jouer()
if gagnant == 1:
    print("Le joueur 1 gagne en " + str(p.nb_plis) + " plis.")
elif gagnant == 2:
    print("Le joueur 2 gagne en " + str(p.nb_plis) + " plis.")
else:
    print("Match nul en " + str(p.nb_plis) + " plis.")
