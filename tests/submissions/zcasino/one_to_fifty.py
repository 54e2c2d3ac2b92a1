from random import randint
from math import ceil
argent = 1000
c = "o"
while c == "o" and argent > 0:
    n = 0
    while n < 1 or n > 50:
        try: n = int(input("Choisis un nombre de 1 à 50 : "))
        except ValueError: print("???")
    m = 0
    while m < 1 or m > argent:
        try: m = int(input("Choisis ta mise : "))
        except ValueError: print("???")
    t = randint(1, 50)
    print("Roulette :", t)
    if t == n: argent += m*3
    elif t%2 == n%2: argent += ceil(m/2)
    else: argent -= m
    print("Argent : " + str(argent) + "$")
    if argent > 0: c = input("o pour rejouer ")
