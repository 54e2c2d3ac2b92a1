import random, time, math, sys
def ecrire(s):
    for ch in s:
        sys.stdout.write(ch); sys.stdout.flush(); time.sleep(0.02)
    print()
magot = 1000
while magot > 0:
    ecrire("Magot : \033[32m%d$\033[0m" % magot)
    try:
        ecrire("Ton numéro ?"); n = int(input())
        ecrire("Ta mise ?"); m = int(input())
    except ValueError: continue
    if not (0 <= n <= 49 and 0 < m <= magot): continue
    for i in range(12):
        t = random.randrange(50)
        print("\r[ %02d ]" % t, end=""); time.sleep(0.1)
    print()
    if t == n: magot += 3*m
    elif t%2 == n%2: magot += math.ceil(m/2)
    else: magot -= m
    ecrire(random.choice(["Quelle soirée !", "Ah là là...", "Et voilà."]))
    ecrire("Magot : \033[32m%d$\033[0m" % magot)
    if magot > 0 and input("(Entrée = encore, f = fin) ") != "": break
