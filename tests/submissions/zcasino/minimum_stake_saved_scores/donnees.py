depart = 150
mini = 5
nb_cases = 50
fichier = "scores"
