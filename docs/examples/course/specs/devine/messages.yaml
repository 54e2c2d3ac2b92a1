no-draw: {fr: Le correcteur ne voit pas le tirage., en: The grader cannot see the draw.}
range: {fr: Le secret ne va pas de 1 à 100., en: The secret does not run from 1 to 100.}
ends: {fr: "Le jeu doit finir sur {secret}, et pas avant.", en: "The game must end on {secret}, and no sooner."}
clues: {fr: Trop petit et trop grand donnent le même indice., en: Too low and too high give the same clue.}
tries: {fr: Le nombre d'essais n'est pas affiché., en: The number of tries is not shown.}
no-win: {fr: Le correcteur ne parvient pas à gagner., en: The grader cannot find the winning guess.}
