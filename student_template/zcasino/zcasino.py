"""ZCasino."""


def calculer_gain(case: int, mise: int, tirage: int) -> float:
    """La variation du solde. / The change in the balance."""
    return 0  # À compléter / To do


def main() -> None:
    solde = 100
    print(f"Vous avez {solde} $.")
    # À compléter : la boucle du jeu / To do: the game's loop


if __name__ == "__main__":
    main()
