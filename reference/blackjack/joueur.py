from carte import Carte

LIMITE = 21


class Joueur:
    """Knows their own hand, score and wish for cards, and nothing of the table."""

    def __init__(self, nom: str) -> None:
        self.nom = nom
        self.score = 0
        self.rendre_ses_cartes()

    def rendre_ses_cartes(self) -> None:
        self.main: list[Carte] = []
        self.veut_des_cartes = True

    def recevoir(self, carte: Carte) -> None:
        self.main.append(carte)

    def valeur_main(self) -> int:
        return sum(carte.points() for carte in self.main)

    def est_elimine(self) -> bool:
        return self.valeur_main() > LIMITE

    def rester(self) -> None:
        self.veut_des_cartes = False

    def continuer(self) -> None:
        self.veut_des_cartes = True

    def est_engage(self) -> bool:
        return self.veut_des_cartes and not self.est_elimine()
