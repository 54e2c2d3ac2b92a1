from random import randint

def entier(message):
    while True:
        try:
            return abs(int(input(message)))
        except ValueError:
            print("Un entier stp")

def pair(n):
    return n % 2 == 0

def tirer():
    n = randint(0, 50)
    print("La bille tombe sur", n)
    return n
