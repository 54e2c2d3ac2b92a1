- id: with-a-war
  text: |
    Germe : «16»
    Nombre de plis à afficher : «4»
    Pli 1 : 10 de coeur contre 8 de pique, tas 27 et 25
    Pli 2 : 9 de carreau contre 9 de trefle, tas 24 et 28
    Pli 3 : as de trefle contre 5 de carreau, tas 25 et 27
    Pli 4 : 2 de trefle contre 8 de coeur, tas 24 et 28
    Le joueur 1 gagne en 304 plis.

- id: result-alone
  text: |
    Germe : «0»
    Nombre de plis à afficher : «0»
    Le joueur 2 gagne en 198 plis.

# More tricks are asked for than the game has.
- id: to-the-end
  text: |
    Germe : «91»
    Nombre de plis à afficher : «500»
    Pli 1 : roi de trefle contre 2 de pique, tas 27 et 25
    Pli 2 : 2 de coeur contre 6 de carreau, tas 26 et 26
    Pli 3 : 5 de coeur contre 3 de coeur, tas 27 et 25
    Pli 4 : 4 de pique contre 5 de pique, tas 26 et 26
    Pli 5 : valet de trefle contre 3 de carreau, tas 27 et 25
    Pli 6 : valet de coeur contre dame de trefle, tas 26 et 26
    Pli 7 : 10 de carreau contre 6 de trefle, tas 27 et 25
    Pli 8 : roi de carreau contre roi de coeur, tas 24 et 28
    Pli 9 : 7 de pique contre 8 de carreau, tas 23 et 29
    Pli 10 : 9 de coeur contre as de coeur, tas 22 et 30
    Pli 11 : 10 de pique contre 9 de carreau, tas 23 et 29
    Pli 12 : valet de carreau contre as de pique, tas 22 et 30
    Pli 13 : dame de coeur contre roi de pique, tas 21 et 31
    Pli 14 : 8 de pique contre 4 de coeur, tas 22 et 30
    Pli 15 : 4 de trefle contre as de carreau, tas 21 et 31
    Pli 16 : 8 de coeur contre 4 de carreau, tas 22 et 30
    Pli 17 : 5 de carreau contre dame de pique, tas 21 et 31
    Pli 18 : 2 de trefle contre valet de pique, tas 20 et 32
    Pli 19 : 10 de coeur contre 10 de trefle, tas 17 et 35
    Pli 20 : as de trefle contre 6 de pique, tas 18 et 34
    Pli 21 : 6 de coeur contre dame de carreau, tas 17 et 35
    Pli 22 : 2 de carreau contre 7 de carreau, tas 16 et 36
    Pli 23 : roi de trefle contre 6 de carreau, tas 17 et 35
    Pli 24 : 2 de pique contre 2 de coeur, tas 14 et 38
    Pli 25 : valet de trefle contre dame de trefle, tas 13 et 39
    Pli 26 : 3 de carreau contre valet de coeur, tas 12 et 40
    Pli 27 : 10 de carreau contre roi de coeur, tas 11 et 41
    Pli 28 : 6 de trefle contre 7 de trefle, tas 10 et 42
    Pli 29 : 10 de pique contre 5 de trefle, tas 11 et 41
    Pli 30 : 9 de carreau contre roi de carreau, tas 10 et 42
    Pli 31 : 8 de pique contre 8 de trefle, tas 3 et 49
    Pli 32 : 6 de carreau contre valet de carreau, tas 2 et 50
    Pli 33 : 10 de pique contre roi de pique, tas 1 et 51
    Pli 34 : 5 de trefle contre dame de coeur, tas 0 et 52
    Le joueur 2 gagne en 34 plis.
