from random import randrange
from math import ceil

def oui(question):
    r = ""
    while r not in ("OUI", "NON"):
        r = input(question + " ")
        if r not in ("OUI", "NON"):
            print("Répondez par OUI ou par NON.")
    return r == "OUI"

def nombre(question, maxi):
    while True:
        try:
            n = int(input(question + " "))
            if 0 <= n <= maxi:
                return n
        except ValueError:
            pass
        print("Répondez par un entier de 0 à", maxi)

pecule = 60
if oui("Est-ce votre première visite ?"):
    print("C'est simple : un numéro, une mise, et on croise les doigts.")
print("Votre pécule est de", pecule, "écus.")
while pecule > 0:
    mise = nombre("Que misez-vous ?", pecule)
    if mise == 0:
        break
    case = nombre("Où misez-vous ?", 49)
    bille = randrange(50)
    print("La bille choisit le", bille)
    if bille == case:
        pecule += mise * 3
    elif bille % 2 == case % 2:
        pecule += ceil(mise / 2)
    else:
        pecule -= mise
    print("Votre pécule est de", pecule, "écus.")
    if pecule > 0 and oui("Souhaitez-vous nous quitter ?") and oui("Vraiment ?"):
        break
print("Portez-vous bien.")
