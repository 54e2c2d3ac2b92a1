import random, math
def joli(n): return "{:,}".format(n).replace(",", " ") + " €"
fortune = 10000
print("Fortune :", joli(fortune))
def entier(q, a, b):
    while True:
        v = input(q).strip()
        if v.isnumeric() and a <= int(v) <= b: return int(v)
        print("Il faut un entier de", a, "à", b)
while fortune:
    n = entier("Votre numéro fétiche ? ", 0, 49)
    m = entier("Que risquez-vous ? ", 1, fortune)
    t = random.randint(0, 49)
    d = 3*m if t == n else math.ceil(m/2) if (t-n) % 2 == 0 else -m
    fortune += d
    print("Le", t, "sort.", "Gain" if d > 0 else "Perte", joli(abs(d)), "- fortune :", joli(fortune))
    if fortune and input("Écrivez STOP pour partir, ou autre chose pour rester : ") == "STOP": break
