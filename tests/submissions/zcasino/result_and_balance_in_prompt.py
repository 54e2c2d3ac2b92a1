from random import randrange

solde = 100
message = "Faites vos jeux !"

while solde > 0:
    reponse = input(f"{message} Vous avez {solde} $. Mise (0 = stop) : ")
    if reponse == "0":
        break
    if not reponse.isdigit() or int(reponse) > solde:
        message = "Cette mise ne va pas."
        continue
    mise = int(reponse)
    case = int(input(f"Sur quelle case miser ces {mise} $ ? "))
    if case < 0 or case > 49:
        message = "Cette case n'existe pas."
        continue
    bille = randrange(50)
    if bille == case:
        solde += mise * 3
        message = f"Le {bille} ! Gagné {mise * 3} $."
    elif bille % 2 == case % 2:
        solde += mise / 2
        message = f"Le {bille}, comme le {case} pour la couleur : gagné {mise / 2} $."
    else:
        solde -= mise
        message = f"Le {bille}, perdu {mise} $."

if solde == 0:
    print(message, "Vous avez 0 $, c'est fini.")
