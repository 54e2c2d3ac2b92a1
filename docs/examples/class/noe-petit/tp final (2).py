from jeu_de_cartes import initialiserJeuDeCarte, pigerDeuxCartes


def estUnePaire(a, b):
    return (a - b) % 13 == 0


def sontMemeCouleur(a, b):
    return a // 13 == b // 13


def estUneSequence(a, b):
    return (a - b) % 13 in (1, 12)


def afficherCarte(c):
    noms = {0: "as", 10: "valet", 11: "dame", 12: "roi"}
    print(noms.get(c % 13, c % 13 + 1), ["cœur", "carreau", "trèfle", "pique"][c // 13])


def montant_de_depart():
    n = int(input("Entrez le montant dont vous disposez : "))
    while n < 1:
        n = int(input("*** Le montant doit être supérieur à 0 : "))
    return n


def encore():
    r = input("Veux-tu jouer une partie ? ")
    while r != "o" and r != "n":
        r = input("*** vous devez répondre par o ou n : ")
    return r == "o"


def choisir():
    p = int(input("Quel pari voulez-vous faire ?\n1 : paire, 2 : séquence, 3 : même couleur => "))
    while p < 1 or p > 3:
        p = int(input("*** vous devez répondre par 1, 2 ou 3 : "))
    return p


def miser(argent):
    m = int(input(f"Entrez le montant de la mise (maximum : {argent}) : "))
    if m < 0 or m > argent:
        m = int(input(f"*** Le montant doit être entre 0 et {argent} : "))
    return m


initialiserJeuDeCarte(int(input("Entrez un nombre entier pour initialiser le jeu : ")))
argent = montant_de_depart()
while argent > 0 and encore():
    regle, fois = [(estUnePaire, 4), (estUneSequence, 2), (sontMemeCouleur, 1)][choisir() - 1]
    mise = miser(argent)
    argent -= mise
    cartes = divmod(pigerDeuxCartes(), 100)
    for rang, carte in zip(("première", "deuxième"), cartes):
        print("Voici la", rang, "carte : ", end="")
        afficherCarte(carte)
    if regle(*cartes):
        argent += fois * mise
        print("Bravo ! Vous avez gagné", fois * mise, "$")
    else:
        print("Désolé ! Vous avez perdu votre mise !")
    print("Vous disposez maintenant de", argent, "$")
if argent == 0:
    print("Vous n'avez plus d'argent, vous ne pouvez continuer.")
print("Merci d'avoir joué avec moi !\nVous quittez avec", argent, "$ en poche.")
