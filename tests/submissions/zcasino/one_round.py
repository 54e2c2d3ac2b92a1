import random, math, os
argent = 1000
print("Vous avez 1000$")
n = int(input("Choisir un numéro entre 0 et 49 : "))
m = int(input("Choisir une mise : "))
t = random.randrange(50)
print("Le numéro tiré est", t)
if t == n: argent += 3*m
elif t%2 == n%2: argent += math.ceil(m/2)
else: argent -= m
print("Vous avez maintenant", argent, "$")
os.system("pause")
