COULEURS = ["coeur", "carreau", "trefle", "pique"]
HAUTEURS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "valet", "dame", "roi", "as"]


class Carte:
    def __init__(self, hauteur: str, couleur: str) -> None:
        self.hauteur = hauteur
        self.couleur = couleur

    def points(self) -> int:
        return int(self.hauteur) if self.hauteur.isdigit() else 10

    def __str__(self) -> str:
        return f"{self.hauteur} de {self.couleur}"


def jeu_complet() -> list[Carte]:
    return [Carte(hauteur, couleur) for couleur in COULEURS for hauteur in HAUTEURS]
