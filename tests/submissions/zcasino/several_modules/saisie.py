def entier(nom, maxi):
    while True:
        texte = input("{} (de 0 à {}) : ".format(nom, maxi))
        if texte.isdigit() and int(texte) <= maxi:
            return int(texte)
        print("Valeur refusée.")
