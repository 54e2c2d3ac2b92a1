from fonctions import *
import donnees

scores = charger()
pseudo = input("Ton pseudo : ").capitalize()
if pseudo not in scores:
    scores[pseudo] = donnees.depart
print("Salut", pseudo, "tu as", scores[pseudo], "$ sur ton compte")

touche = "r"
while touche != "q":
    case = demander("Numéro (0-49) : ", 0, donnees.nb_cases - 1)
    mise = demander("Mise (minimum 5$) : ", donnees.mini, scores[pseudo])
    scores[pseudo] += lancer(case, mise)
    print("Compte :", scores[pseudo], "$")
    if scores[pseudo] < donnees.mini:
        print("Tu ne peux plus suivre, ton compte est supprimé")
        del scores[pseudo]
        break
    touche = input("(r)ejouer ou (q)uitter : ").lower()

sauver(scores)
print("Partie sauvegardée")
