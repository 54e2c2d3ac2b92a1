class Panier:
    def __init__(self):
        self.prix = []

    def ajouter(self, prix):
        self.prix.append(prix)


def total(prix):
    return sum(prix)


def bornes(a, b):
    return {"bas": min(a, b), "paire": (a, b)}


if __name__ == "__main__":
    premier = int(input("Prix : "))
    print("Total :", total([premier, int(input("Prix : "))]))
