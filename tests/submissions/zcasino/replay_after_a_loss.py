import random
import math
thune = 1000
print("Départ :", thune)
while thune > 0:
    n = int(input("Un nombre entre 0 et 49 : "))
    while n <= 0 or n >= 49:
        n = int(input("J'ai dit entre 0 et 49 : "))
    m = int(input("Une mise : "))
    while m <= 0 or m > thune:
        m = int(input("J'ai dit une mise : "))
    t = random.randrange(0, 49)
    if t == n:
        thune += 3*m
        print("Le", t, "! Tu montes à", thune)
    elif t%2 == n%2:
        thune += math.ceil(m/2)
        print("Le", t, "! Tu grimpes à", thune)
    else:
        thune -= m
        print("Tu tombes à", thune)
        if thune > 0 and input("Tu abandonnes ? o/n ") == "o": break
