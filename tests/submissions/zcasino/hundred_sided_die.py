import random

SUCCES = [
    ("Premier pas", lambda j: j["tours"] >= 1),
    ("Habitué (5 tours)", lambda j: j["tours"] >= 5),
    ("Fortune : atteindre 200 $", lambda j: j["or"] >= 200),
    ("Au bord du gouffre : moins de 10 $", lambda j: 0 < j["or"] < 10),
]


def entier(invite, maxi):
    while True:
        s = input(invite).strip()
        if s.isdecimal() and int(s) <= maxi:
            return int(s)
        print("Action impossible.")


def fiche(j):
    print(f"⚔ Niv.{1 + j['xp'] // 30}  XP:{j['xp']}  Or:{j['or']}$  Succès:{len(j['succes'])}/4")


joueur = {"or": 100, "xp": 0, "tours": 0, "succes": set()}
fiche(joueur)
while joueur["or"] > 0:
    case = entier("Cible (0 à 49) : ", 49)
    mise = entier("Or à parier (0 pour fuir) : ", joueur["or"])
    if mise == 0:
        if input("Fuir pour de bon ? (O/n) ").strip().lower() in ("n", "non"):
            continue
        break
    de = random.randrange(100) // 2
    print(f"🎲 d50 = {de}")
    if de == case:
        joueur["or"] += 3 * mise
    elif de % 2 == case % 2:
        joueur["or"] += mise // 2
    else:
        joueur["or"] -= mise
    joueur["tours"] += 1
    joueur["xp"] += mise
    fiche(joueur)
    for nom, condition in SUCCES:
        if nom not in joueur["succes"] and condition(joueur):
            joueur["succes"].add(nom)
            print("🏆 Succès débloqué :", nom)
print("Fin de l'aventure.")
fiche(joueur)
