"""Une partie à deux joueurs. Ce fichier ne sert qu'à être lancé."""

import sys
import time

from casino import Donneur, Joueur


def accepte(question: str) -> bool:
    while True:
        print(f"\033[36m{question} [o/n]\033[0m ", end="", flush=True)
        match sys.stdin.readline().strip().lower():
            case "o":
                return True
            case "n" | "":
                return False


joueurs = [Joueur(nom) for nom in ("Nord", "Sud")]
banque = Donneur(joueurs)
banque.nouvelle_partie()

while not banque.est_finie():
    banque.jouer_tour()
    time.sleep(0.4)
    for place in banque:
        print(f"{place.nom:<10}│ {place.valeur_main():2} │", *place.main)
    if banque.est_finie():
        break
    for joueur in joueurs:
        if not joueur.est_elimine():
            (joueur.continuer if accepte(f"{joueur.nom}, une carte ?") else joueur.rester)()

banque.marquer_points()
print("\033[1;32m★", " & ".join(g.nom for g in banque.gagnants()) or "Personne", "★\033[0m")
print(*(f"{place.nom} : {place.score} pt" for place in banque), sep=" · ")
sys.exit(0)
