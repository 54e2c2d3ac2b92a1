# -*- coding: utf-8 -*-
from random import randrange

argent = 100
while argent > 0:
    print "Vous avez", argent, "$"
    numero = int(raw_input("Numéro : "))
    mise = int(raw_input("Mise : "))
    if mise == 0:
        break
    tirage = randrange(50)
    print "Le %d est sorti" % tirage
    if tirage == numero:
        argent += 3 * mise
    elif tirage % 2 == numero % 2:
        argent += mise / 2
    else:
        argent -= mise
print "Il vous reste", argent, "$"
