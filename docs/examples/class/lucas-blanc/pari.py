def est_une_paire(a, b):
    print(a % 13 == b % 13)


def sont_meme_couleur(a, b):
    return a // 13 == b // 13
