- why: The demonstration under the guard is no part of the statement.
  lines:
    - 'if __name__ == "__main__":'
    - une, autre = sample(initialiser(), 2)
    - 'print(f"{une.valeur} de {une.couleur} contre {autre.valeur} de {autre.couleur}")'
    - print("comparer renvoie", comparer(une, autre))
