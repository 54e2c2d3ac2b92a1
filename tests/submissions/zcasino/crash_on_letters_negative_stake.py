from random import *

a = int(input("argent de depart:"))
while a > 0:
    n = int(input("chiffre:"))
    m = int(input("mise:"))
    while m > a:
        m = int(input("t'as pas assez, mise:"))
    x = randrange(50)
    print(x)
    if x == n:
        a = a + m * 3
    if x != n and x % 2 == n % 2:
        a = a + m / 2
    if x % 2 != n % 2:
        a = a - m
    print(a)
    if m == 0:
        break
