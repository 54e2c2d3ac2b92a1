# -*- coding: utf-8 -*-
from random import randrange
from math import ceil
import sys

def choisir_numero():
    print("Choisis un numéro entre 0 et 49")
    try:
        n = int(input())
    except ValueError:
        print("un NUMERO stp")
        return choisir_numero()
    if n < 0 or n > 49:
        return choisir_numero()
    return n

def choisir_mise(banque):
    print("Combien tu paries ?")
    try:
        m = int(input())
    except ValueError:
        print("en chiffres stp")
        choisir_mise(banque)
    if m > banque:
        print("t'as pas assez")
        return choisir_mise(banque)
    return m

def partie(banque):
    n = choisir_numero()
    m = choisir_mise(banque)
    r = randrange(0, 49)
    print("ça tourne, ça tourne.....", r, "!")
    if r == n:
        banque += m * 3
        print("Bravo, en plein dans le mille")
    elif r % 2 == n % 2:
        banque += ceil(m / 2)
        print("Presque ! c'est la bonne couleur")
    else:
        banque -= m
        print("Raté")
    print("Tu as", banque, "$ en banque")
    if banque == 0:
        print("C'est fini pour toi")
        sys.exit()
    encore(banque)

def encore(banque):
    print("Tape r pour rejouer ou q pour quitter")
    x = input()
    if x == "r":
        partie(banque)
    elif x == "q":
        print("Tchao")
    else:
        encore(banque)

print("Salut ! Je te prête 50 $ pour jouer à la roulette")
partie(50)
