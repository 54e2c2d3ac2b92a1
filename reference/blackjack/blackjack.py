"""Blackjack at the console. The rules are in the classes; this file only talks."""

from donneur import MAX_JOUEURS, Donneur
from joueur import Joueur


def oui(question: str) -> bool:
    reponse = ""
    while reponse not in ("o", "n"):
        reponse = input(f"{question} (o/n) ").strip().lower()
    return reponse == "o"


def installer_les_joueurs() -> list[Joueur]:
    nombre = 2
    if oui("Deux joueurs sont à table. Changer ce nombre ?"):
        reponse = ""
        while not (reponse.isdecimal() and 1 <= int(reponse) <= MAX_JOUEURS):
            reponse = input(f"Nombre de joueurs (1 à {MAX_JOUEURS}) : ").strip()
        nombre = int(reponse)
    return [Joueur(f"Joueur {numero + 1}") for numero in range(nombre)]


def afficher_les_mains(table: Donneur) -> None:
    print()
    for joueur in table.participants():
        cartes = ", ".join(str(carte) for carte in joueur.main)
        etat = ", éliminé" if joueur.est_elimine() else ""
        print(f"{joueur.nom} : {cartes} ({joueur.valeur_main()}{etat})")


def jouer_une_partie(table: Donneur) -> None:
    table.nouvelle_partie()
    while not table.est_finie():
        table.jouer_tour()
        afficher_les_mains(table)
        if not table.est_finie():
            consulter(table.joueurs)
    table.marquer_points()
    print("\nVictoire :", ", ".join(joueur.nom for joueur in table.gagnants()) or "personne")
    print("Scores :", ", ".join(f"{j.nom} : {j.score}" for j in table.participants()))


def consulter(joueurs: list[Joueur]) -> None:
    for joueur in joueurs:
        if joueur.est_elimine():
            continue
        if oui(f"{joueur.nom}, une carte au prochain tour ?"):
            joueur.continuer()
        else:
            joueur.rester()


def main() -> None:
    table = Donneur(installer_les_joueurs())
    jouer_une_partie(table)
    while oui("\nUne autre partie ?"):
        jouer_une_partie(table)


if __name__ == "__main__":
    main()
