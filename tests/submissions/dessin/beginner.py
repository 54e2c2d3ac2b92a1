style = ' stroke="black" fill="none" />'


class Forme:
    def deplacer(self, dx, dy):
        self.x = self.x + dx
        self.y = self.y + dy


class Point(Forme):
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def modifier(self, x, y):
        self.x = x
        self.y = y

    def to_svg(self):
        return '<circle cx="' + str(self.x) + '" cy="' + str(self.y) + '" r="2" fill="black" />'


class Droite(Forme):
    def __init__(self, x1, y1, x2, y2):
        self.x1 = x1
        self.y1 = y1
        self.x2 = x2
        self.y2 = y2

    def modifier(self, x1, y1, x2, y2):
        self.__init__(x1, y1, x2, y2)

    def deplacer(self, dx, dy):
        self.x1 = self.x1 + dx
        self.y1 = self.y1 + dy
        self.x2 = self.x2 + dx
        self.y2 = self.y2 + dy

    def to_svg(self):
        s = '<line x1="' + str(self.x1) + '" y1="' + str(self.y1)
        s = s + '" x2="' + str(self.x2) + '" y2="' + str(self.y2) + '"'
        return s + style


class Carre(Forme):
    def __init__(self, x, y, cote):
        self.x = x
        self.y = y
        self.cote = cote

    def modifier(self, x, y, cote):
        self.x = x
        self.y = y
        self.cote = cote

    def to_svg(self):
        s = '<rect x="' + str(self.x) + '" y="' + str(self.y)
        s = s + '" width="' + str(self.cote) + '" height="' + str(self.cote) + '"'
        return s + style


class Rectangle(Forme):
    def __init__(self, x, y, largeur, hauteur):
        self.x = x
        self.y = y
        self.largeur = largeur
        self.hauteur = hauteur

    def modifier(self, x, y, largeur, hauteur):
        self.x = x
        self.y = y
        self.largeur = largeur
        self.hauteur = hauteur

    def to_svg(self):
        s = '<rect x="' + str(self.x) + '" y="' + str(self.y)
        s = s + '" width="' + str(self.largeur) + '" height="' + str(self.hauteur) + '"'
        return s + style


class Cercle(Forme):
    def __init__(self, x, y, rayon):
        self.x = x
        self.y = y
        self.rayon = rayon

    def modifier(self, x, y, rayon):
        self.x = x
        self.y = y
        self.rayon = rayon

    def to_svg(self):
        s = '<circle cx="' + str(self.x) + '" cy="' + str(self.y)
        s = s + '" r="' + str(self.rayon) + '"'
        return s + style


class Dessin:
    def __init__(self):
        self.formes = []

    def ajouter(self, forme):
        self.formes.append(forme)

    def supprimer(self, forme):
        i = 0
        while self.formes[i] != forme:
            i = i + 1
        del self.formes[i]


def dessin_exemple():
    d = Dessin()
    d.ajouter(Droite(10, 10, 200, 10))
    d.ajouter(Droite(10, 10, 10, 200))
    carre1 = Carre(30, 30, 50)
    carre2 = Carre(100, 100, 80)
    d.ajouter(carre1)
    d.ajouter(carre2)
    d.supprimer(carre2)
    return d


def sauvegarder(dessin, chemin):
    f = open(chemin, "w")
    f.write('<svg xmlns="http://www.w3.org/2000/svg" width="500" height="500">\n')
    i = 0
    while i < len(dessin.formes):
        f.write(dessin.formes[i].to_svg() + "\n")
        i = i + 1
    f.write("</svg>\n")
    f.close()


# mes tests
d = dessin_exemple()
d.ajouter(Cercle(250, 250, 40))
d.ajouter(Point(250, 250))
d.ajouter(Rectangle(300, 20, 100, 60))
d.formes[0].deplacer(5, 5)
print("Il y a " + str(len(d.formes)) + " formes")
sauvegarder(d, "mon_dessin.svg")
print("Le dessin a été enregistré !")
