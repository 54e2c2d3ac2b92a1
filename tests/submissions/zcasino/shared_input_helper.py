import random


def demander(question, mini, maxi):
    while True:
        try:
            valeur = int(input(question))
            assert mini <= valeur <= maxi
            return valeur
        except (ValueError, AssertionError):
            question = "Saisie invalide, réessayez : "


def calculer_gain(case, mise, tirage):
    if case == tirage:
        return 3 * mise
    if case % 2 == tirage % 2:
        return mise / 2
    return -mise


if __name__ == "__main__":
    solde = demander("Somme de départ (de 10 à 5000) : ", 10, 5000)
    while True:
        case = demander("Case : ", 0, 49)
        mise = demander("Mise : ", 0, solde)
        if mise == 0:
            break
        tirage = random.randrange(50)
        solde += calculer_gain(case, mise, tirage)
        print("Tirage :", tirage)
        print("Solde : %.2f" % solde)
        if solde == 0 or demander("1. Encore un tour\n2. Arrêter\n", 1, 2) == 2:
            break
    print("Vous terminez à %.2f" % solde)
