import random, math
print("Combien as-tu dans ta poche ?")
poche = float(input())
while poche > 0:
    print("Combien tu mets ?")
    mise = float(input())
    while mise > poche or mise <= 0:
        print("Mais non voyons. Alors ?")
        mise = float(input())
    print("Sur ?")
    n = int(input())
    t = random.randrange(50)
    print("->", t)
    if t == n: poche = mise * 3
    elif t % 2 == n % 2: poche = mise + math.ceil(mise / 2)
    else: poche = poche - mise
    print("Poche :", poche)
    if poche > 0:
        print("Tape 'rejouer' ou 'partir'")
        if input() != "rejouer": break
