"""Betting on two cards. A card is a number from 0 to 51: 13 ranks in each of 4 suits."""

from jeu_de_cartes import initialiserJeuDeCarte, pigerDeuxCartes

COULEURS = ["coeur", "carreau", "trefle", "pique"]
VALEURS = ["as", "2", "3", "4", "5", "6", "7", "8", "9", "10", "valet", "dame", "roi"]
PAIRE, SEQUENCE, MEME_COULEUR = 1, 2, 3


def estUnePaire(carte1: int, carte2: int) -> bool:
    return carte1 % 13 == carte2 % 13


def sontMemeCouleur(carte1: int, carte2: int) -> bool:
    return carte1 // 13 == carte2 // 13


def estUneSequence(carte1: int, carte2: int) -> bool:
    ecart = abs(carte1 % 13 - carte2 % 13)
    # The ace and the king are 12 apart, and follow each other too.
    return ecart == 1 or ecart == 12


def nomDeLaCarte(carte: int) -> str:
    return f"{VALEURS[carte % 13]} {COULEURS[carte // 13]}"


def afficherCarte(carte: int) -> None:
    print(nomDeLaCarte(carte))


def lireLeMontant() -> int:
    montant = int(input("\nEntrez le montant dont vous disposez : "))
    while montant <= 0:
        montant = int(input("*** Le montant doit etre superieur a 0 : "))
    return montant


def veutJouer() -> bool:
    reponse = input("\nVoulez-vous jouer une partie ? ")
    while reponse not in ("o", "n"):
        reponse = input("*** vous devez repondre par o ou n : ")
    return reponse == "o"


def lireLePari() -> int:
    print("\nQuel pari voulez-vous faire ?")
    pari = int(input("1 : paire, 2 : sequence, 3 : meme couleur => "))
    while pari not in (PAIRE, SEQUENCE, MEME_COULEUR):
        pari = int(input("*** vous devez repondre par 1, 2 ou 3 : "))
    return pari


def lireLaMise(maximum: int) -> int:
    if maximum <= 0:
        return -1
    mise = int(input(f"\nEntrez le montant de la mise ( maximum : {maximum} ) : "))
    while mise < 0 or mise > maximum:
        mise = int(input(f"*** Le montant doit etre entre 0 et {maximum} : "))
    return mise


def multiplicateur(pari: int, carte1: int, carte2: int) -> int:
    """How many times the stake is paid back: 0 for a lost bet."""
    if pari == PAIRE and estUnePaire(carte1, carte2):
        return 4
    if pari == SEQUENCE and estUneSequence(carte1, carte2):
        return 2
    if pari == MEME_COULEUR and sontMemeCouleur(carte1, carte2):
        return 1
    return 0


def jouerUnePartie(montant: int) -> int:
    """Plays one round, and returns what the player has after it."""
    pari = lireLePari()
    mise = lireLaMise(montant)
    montant -= mise

    carte1, carte2 = divmod(pigerDeuxCartes(), 100)
    print("\nVoici la premiere carte : ", end="")
    afficherCarte(carte1)
    print("Voici la deuxieme carte : ", end="")
    afficherCarte(carte2)

    fois = multiplicateur(pari, carte1, carte2)
    if fois > 0:
        print(f"\nBravo ! Vous avez gagne {fois * mise} $")
        montant += fois * mise
    else:
        print("\nDesole ! Vous avez perdu votre mise !")
    print(f"\nVous disposez maintenant de {montant} $")
    return montant


def main() -> None:
    germe = int(input("Entrez un nombre entier pour initialiser le jeu : "))
    initialiserJeuDeCarte(germe)
    montant = lireLeMontant()
    while montant > 0 and veutJouer():
        montant = jouerUnePartie(montant)
    if montant == 0:
        print("\nVous n'avez plus d'argent, vous ne pouvez continuer.")
    print("\nMerci d'avoir joue avec moi !")
    print(f"Vous quittez avec {montant} $ en poche.")


if __name__ == "__main__":
    main()
