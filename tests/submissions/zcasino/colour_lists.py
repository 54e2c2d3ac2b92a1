import random, math
NOIR = list(range(0, 50, 2))
ROUGE = list(range(1, 50, 2))
print("Cases noires :", NOIR)
print("Cases rouges :", ROUGE)
pot = 50
ok = True
while ok:
    t = random.choice(NOIR + ROUGE)
    c = None
    while c not in NOIR + ROUGE:
        try: c = int(input("Où poses-tu tes jetons ? "))
        except ValueError: pass
    print("Tu joues", "noir" if c in NOIR else "rouge")
    m = 0
    while m not in range(1, pot+1):
        try: m = int(input("Tu en poses combien ? (max %d) " % pot))
        except ValueError: pass
    if t == c:
        pot += m*3; print("Incroyable, le", t, "est sorti")
    elif (t in NOIR) == (c in NOIR):
        pot += math.ceil(m/2); print("Le", t, "est de ta couleur")
    else:
        pot -= m; print("Eh non")
    print("Ton pot :", pot, "jetons")
    ok = pot > 0 and input("T'en as assez ? ") not in ("oui", "Oui", "OUI")
