from random import randrange

joueur = {"nom": input("Ton prénom : "), "argent": 100}
while joueur["argent"] > 0:
    print(joueur["nom"], "possède", joueur["argent"], "$")
    mise = input("Tu mises : ")
    if not mise.isdigit() or int(mise) > joueur["argent"]:
        print("Mauvaise mise")
        continue
    mise = int(mise)
    if mise == 0:
        break
    joueur["argent"] -= mise
    print("Mise posée, il te reste", joueur["argent"], "$")
    numero = int(input("Sur le numéro : "))
    tirage = randrange(50)
    if tirage == numero:
        retour = mise * 3
    elif tirage % 2 == numero % 2:
        retour = mise + mise // 2
    else:
        retour = 0
    print("Le", tirage, "! Le croupier te donne", retour, "$")
    joueur["argent"] += retour
print(joueur["nom"], "s'en va avec", joueur["argent"], "$")
