# ZCasino avec le tableau de tous les tours joués
from random import randrange


def calculer_gain(case, mise, tirage):
    if case == tirage:
        return 3 * mise
    if case % 2 == tirage % 2:
        return mise // 2
    return -mise


def entier(question, mini, maxi):
    while True:
        try:
            n = int(input(question))
        except ValueError:
            print("Un nombre entier, s'il vous plaît.")
            continue
        if mini <= n <= maxi:
            return n
        print(f"Entre {mini} et {maxi}, s'il vous plaît.")


def tableau(lignes):
    print("┌──────┬──────┬───────┬────────┬────────┬────────┐")
    print("│ Tour │ Joué │ Sorti │  Solde │   Mise │   Gain │")
    print("├──────┼──────┼───────┼────────┼────────┼────────┤")
    for i, (case, tirage, solde, mise, gain) in reversed(list(enumerate(lignes, 1))):
        print(f"│ {i:4} │ {case:4} │ {tirage:5} │ {solde:6} │ {mise:6} │ {gain:+6} │")
    print("└──────┴──────┴───────┴────────┴────────┴────────┘")


solde = 500
historique = []
print("ZCasino : vous entrez avec 500 $. Le tour le plus récent est en haut du tableau.")
while solde > 0:
    case = entier("Numéro : ", 0, 49)
    mise = entier("Mise (0 pour sortir) : ", 0, solde)
    if mise == 0:
        break
    tirage = randrange(50)
    gain = calculer_gain(case, mise, tirage)
    solde += gain
    historique.append((case, tirage, solde, mise, gain))
    tableau(historique)
print(f"Vous sortez avec {solde} $ après {len(historique)} tour(s).")
