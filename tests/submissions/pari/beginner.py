# TP2 : jeu de pari
import os
import jeu_de_cartes

argent = 0


def afficherCarte(carte):
    v = carte % 13
    c = carte // 13
    if v == 0:
        texte = "as"
    elif v == 10:
        texte = "valet"
    elif v == 11:
        texte = "dame"
    elif v == 12:
        texte = "roi"
    else:
        texte = str(v + 1)
    if c == 0:
        texte = texte + " cœur"
    elif c == 1:
        texte = texte + " carreau"
    elif c == 2:
        texte = texte + " trèfle"
    elif c == 3:
        texte = texte + " pique"
    print(texte)


def estUnePaire(carte1, carte2):
    if carte1 % 13 == carte2 % 13:
        return True
    else:
        return False


def sontMemeCouleur(carte1, carte2):
    if int(carte1 / 13) == int(carte2 / 13):
        return True
    else:
        return False


def estUneSequence(carte1, carte2):
    a = carte1 % 13
    b = carte2 % 13
    if a == b + 1:
        return True
    elif b == a + 1:
        return True
    elif a == 0 and b == 12:
        return True
    elif a == 12 and b == 0:
        return True
    else:
        return False


def demanderArgent():
    global argent
    argent = int(input("Entrez le montant dont vous disposez : "))
    while argent <= 0:
        argent = int(input("*** Le montant doit être supérieur à 0 : "))


def demanderJouer():
    print("")
    rep = input("Voulez-vous jouer une partie ? ")
    while rep != "o" and rep != "n":
        rep = input("*** vous devez répondre par o ou n : ")
    return rep


def demanderPari():
    print("")
    print("Quel pari voulez-vous faire ?")
    p = int(input("1 : paire, 2 : séquence, 3 : même couleur => "))
    while p != 1 and p != 2 and p != 3:
        p = int(input("*** vous devez répondre par 1, 2 ou 3 : "))
    return p


def demanderMise():
    print("")
    m = int(input("Entrez le montant de la mise (maximum : " + str(argent) + ") : "))
    while m < 0 or m > argent:
        m = int(input("*** Le montant doit être entre 0 et " + str(argent) + " : "))
    return m


# programme principal
germe = int(input("Entrez un nombre entier pour initialiser le jeu : "))
jeu_de_cartes.initialiserJeuDeCarte(germe)
demanderArgent()
fini = False
while fini == False:
    if demanderJouer() == "n":
        fini = True
    else:
        pari = demanderPari()
        mise = demanderMise()
        argent = argent - mise
        nombre = jeu_de_cartes.pigerDeuxCartes()
        c1 = nombre // 100
        c2 = nombre % 100
        print("Voici la première carte : ", end="")
        afficherCarte(c1)
        print("Voici la deuxième carte : ", end="")
        afficherCarte(c2)
        if pari == 1 and estUnePaire(c1, c2) == True:
            print("Bravo! Vous avez gagné " + str(mise * 4) + "$")
            argent = argent + mise * 4
        elif pari == 2 and estUneSequence(c1, c2) == True:
            print("Bravo! Vous avez gagné " + str(mise * 2) + "$")
            argent = argent + mise * 2
        elif pari == 3 and sontMemeCouleur(c1, c2) == True:
            print("Bravo! Vous avez gagné " + str(mise) + "$")
            argent = argent + mise
        else:
            print("Désolé! Vous avez perdu votre mise!")
        print("Vous disposez maintenant de " + str(argent) + "$")
        if argent == 0:
            print("Vous n'avez plus d'argent, vous ne pouvez continuer.")
            fini = True

print("Merci d'avoir joué avec moi!")
print("Vous quittez avec " + str(argent) + "$ en poche.")
os.system("pause")
