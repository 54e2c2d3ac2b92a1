"""ZCasino: a roulette with 50 numbers."""

from random import randrange

SOLDE_DE_DEPART = 100


def calculer_gain(case: int, mise: int, tirage: int) -> float:
    """The change in the balance: negative for a loss."""
    if tirage == case:
        return 3 * mise
    if tirage % 2 == case % 2:
        return mise / 2
    return -mise


def lire_entier(question: str, maximum: float) -> int:
    while True:
        reponse = input(question).strip()
        if reponse.isdecimal() and int(reponse) <= maximum:
            return int(reponse)
        print(f"Tapez un nombre entier de 0 à {int(maximum)}.")


def main() -> None:
    solde: float = SOLDE_DE_DEPART
    print(f"Bienvenue au ZCasino ! Vous avez {solde} $.")
    while solde > 0:
        mise = lire_entier("\nVotre mise (0 pour partir) : ", solde)
        if mise == 0:
            break
        case = lire_entier("Votre numéro : ", 49)
        tirage = randrange(50)
        print(f"La bille s'arrête sur le {tirage}, {'rouge' if tirage % 2 else 'noir'}.")
        solde += calculer_gain(case, mise, tirage)
        print(f"Vous avez {solde:.12g} $.")
    print(f"Vous quittez la table avec {solde:.12g} $.")


if __name__ == "__main__":
    main()
