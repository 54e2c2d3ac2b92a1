def estUnePaire(carte1, carte2)
    return carte1 % 13 == carte2 % 13
