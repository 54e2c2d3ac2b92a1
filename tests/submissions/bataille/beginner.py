couleurs = ["pique", "coeur", "carreau", "trefle"]


class Carte:
    def __init__(self, val, coul):
        self.valeur = val
        self.couleur = coul

    def afficher(self):
        if self.valeur == 11:
            nom = "Valet"
        elif self.valeur == 12:
            nom = "Dame"
        elif self.valeur == 13:
            nom = "Roi"
        elif self.valeur == 14:
            nom = "As"
        else:
            nom = str(self.valeur)
        print(nom + " de " + self.couleur)


def initialiser():
    jeu = []
    i = 0
    while i < 4:
        v = 2
        while v <= 14:
            jeu = jeu + [Carte(v, couleurs[i])]
            v = v + 1
        i = i + 1
    return jeu


def comparer(carte1, carte2):
    if carte1.valeur > carte2.valeur:
        return 1
    elif carte1.valeur < carte2.valeur:
        return -1
    elif carte1.valeur == carte2.valeur:
        return 0


# bonus
c7 = Carte(7, "coeur")
structure_du_tas = "file"

# mes tests
c7.afficher()
jeu = initialiser()
print("Le jeu a été créé avec " + str(len(jeu)) + " cartes")
print(comparer(c7, jeu[0]))
print(comparer(c7, jeu[5]))
print(comparer(c7, jeu[51]))
