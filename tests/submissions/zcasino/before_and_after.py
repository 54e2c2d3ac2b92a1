from math import ceil
from random import choice

ROUE = [(n, "rouge" if n % 2 else "noir") for n in range(50)]
argent = 200
print("Salut ! Je te prête", argent, "€ pour jouer à ma roulette.")

encore = True
while encore:
    try:
        numero = int(input("Tu poses tes jetons sur quelle case ? "))
        assert 0 <= numero <= 49
        jetons = int(input(f"Et combien sur le {numero} ({ROUE[numero][1]}) ? "))
        assert 0 <= jetons <= argent
    except (ValueError, AssertionError):
        print("Ah non, ça c'est pas possible. On recommence.")
        continue
    if jetons == 0:
        break
    sorti, couleur = choice(ROUE)
    avant = argent
    if sorti == numero:
        argent += 3 * jetons
    elif couleur == ROUE[numero][1]:
        argent += ceil(jetons / 2)
    else:
        argent -= jetons
    print(f"{sorti} {couleur} !")
    print(f"Porte-monnaie : {avant} € -> {argent} € ({argent - avant:+} €)")
    if argent == 0:
        print("T'as plus rien...")
        break
    rep = ""
    while rep not in ("o", "n"):
        rep = input("On remet ça ? [o/n] ").strip().lower()[:1]
    encore = rep == "o"

print(f"Ta soirée : 200 € -> {argent} €")
