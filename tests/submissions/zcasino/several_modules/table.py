from random import Random

SOMME_DEPART = 400


class Roulette:
    def __init__(self):
        self.hasard = Random()
        self.bille = None

    def lancer(self):
        self.bille = self.hasard.randrange(50)

    def gain(self, numero, mise):
        if numero == self.bille:
            return mise * 3
        if numero % 2 == self.bille % 2:
            return mise // 2
        return -mise
