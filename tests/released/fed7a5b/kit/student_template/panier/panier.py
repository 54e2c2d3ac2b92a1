def total(prix):
    pass
