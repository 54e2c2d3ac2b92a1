import random

hauteurs = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "valet", "dame", "roi", "as"]
couleurs = ["coeur", "carreau", "trefle", "pique"]


class Carte:
    def __init__(self, hauteur, couleur):
        self.hauteur = hauteur
        self.couleur = couleur


def creer_paquet():
    liste = []
    for c in couleurs:
        for h in hauteurs:
            liste.append(Carte(h, c))
    return liste


class Joueur:
    def __init__(self, nom):
        self.nom = nom
        self.main = []
        self.score = 0
        self.veut = True

    def recevoir(self, carte):
        self.main.append(carte)

    def valeur_main(self):
        total = 0
        i = 0
        while i < len(self.main):
            h = self.main[i].hauteur
            if h == "valet":
                total = total + 10
            elif h == "dame":
                total = total + 10
            elif h == "roi":
                total = total + 10
            elif h == "as":
                total = total + 10
            else:
                total = total + int(h)
            i = i + 1
        return total

    def est_elimine(self):
        if self.valeur_main() > 21:
            return True
        else:
            return False

    def rester(self):
        self.veut = False

    def continuer(self):
        self.veut = True

    def est_engage(self):
        if self.veut == True and self.est_elimine() == False:
            return True
        else:
            return False


class Donneur(Joueur):
    def __init__(self, joueurs):
        if len(joueurs) < 1 or len(joueurs) > 5:
            raise ValueError("Il faut de 1 à 5 joueurs")
        Joueur.__init__(self, "La banque")
        self.joueurs = joueurs
        self.paquet = creer_paquet()

    def est_engage(self):
        return self.valeur_main() < 17

    def melanger(self):
        i = 0
        while i < len(self.paquet):
            j = random.randint(0, len(self.paquet) - 1)
            temp = self.paquet[i]
            self.paquet[i] = self.paquet[j]
            self.paquet[j] = temp
            i = i + 1

    def nouvelle_partie(self, paquet=None):
        for j in self.joueurs:
            j.main = []
            j.continuer()
        self.main = []
        if paquet == None:
            self.paquet = creer_paquet()
            self.melanger()
        else:
            self.paquet = paquet

    def donner_carte(self, joueur):
        joueur.recevoir(self.paquet[0])
        del self.paquet[0]

    def jouer_tour(self):
        for j in self.joueurs:
            if j.est_engage():
                self.donner_carte(j)
        if self.est_engage():
            self.donner_carte(self)

    def nombre_engages(self):
        n = 0
        for j in self.joueurs:
            if j.est_engage():
                n = n + 1
        if self.est_engage():
            n = n + 1
        return n

    def survivants(self):
        liste = []
        for j in self.joueurs:
            if j.est_elimine() == False:
                liste.append(j)
        return liste

    def est_finie(self):
        if self.est_elimine():
            return True
        elif len(self.survivants()) == 0:
            return True
        elif self.nombre_engages() == 0:
            return True
        else:
            return False

    def gagnants(self):
        if self.est_finie() == False:
            return []
        elif self.est_elimine():
            return self.survivants()
        else:
            tous = self.survivants() + [self]
            meilleur = 0
            for j in tous:
                if j.valeur_main() > meilleur:
                    meilleur = j.valeur_main()
            liste = []
            for j in tous:
                if j.valeur_main() == meilleur:
                    liste.append(j)
            return liste

    def marquer_points(self):
        for j in self.gagnants():
            j.score = j.score + 1


if __name__ == "__main__":
    j1 = Joueur("Joueur 1")
    j2 = Joueur("Joueur 2")
    banque = Donneur([j1, j2])
    banque.nouvelle_partie()
    while banque.est_finie() == False:
        banque.jouer_tour()
        for j in [j1, j2, banque]:
            print(j.nom + " est à " + str(j.valeur_main()))
        for j in [j1, j2]:
            if j.est_engage() and banque.est_finie() == False:
                rep = ""
                while rep != "o" and rep != "n":
                    rep = input(j.nom + ", encore une carte ? (o/n) ")
                if rep == "n":
                    j.rester()
    banque.marquer_points()
    if len(banque.gagnants()) == 0:
        print("Tout le monde est éliminé !")
    for j in banque.gagnants():
        print(j.nom + " a gagné !")
