from random import randrange

total = 500
while total > 0:
    n = int(input("Choisis un nombre : "))
    m = int(input("Choisis une mise : "))
    if m == 0:
        break
    r = randrange(50)
    if r == n:
        total = total + m * 3
    elif r % 2 = n % 2:
        total = total + m / 2
    else:
        total = total - m
    print("C'est le", r, "et tu as", total)
