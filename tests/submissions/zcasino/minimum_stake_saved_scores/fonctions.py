import os
import pickle
from random import randrange
import donnees

def charger():
    if os.path.exists(donnees.fichier):
        with open(donnees.fichier, "rb") as f:
            return pickle.Unpickler(f).load()
    return {}

def sauver(scores):
    with open(donnees.fichier, "wb") as f:
        pickle.Pickler(f).dump(scores)

def demander(texte, a, b):
    try:
        x = int(input(texte))
        assert a <= x <= b
    except (ValueError, AssertionError):
        print("Saisie incorrecte")
        return demander(texte, a, b)
    return x

def lancer(case, mise):
    tirage = randrange(donnees.nb_cases)
    print("La roulette donne", tirage)
    if tirage == case:
        return 3 * mise
    if tirage % 2 == case % 2:
        return (mise + 1) // 2
    return -mise
