import random

cases = []
for i in range(0, 50, 2):
    cases.append(str(i).zfill(2) + "-Noir")
for i in range(1, 50, 2):
    cases.append(str(i).zfill(2) + "-Rouge")

pot = 100
sorties = []
print("Votre pot est de 100$")
while True:
    n = input("Choisissez votre numéro : ").strip().zfill(2)
    trouve = [c for c in cases if c.split("-")[0] == n]
    if not trouve:
        print("Ce numéro n'est pas sur la roulette")
        continue
    mienne = trouve[0]
    try:
        mise = int(input("Votre mise sur " + mienne + " : "))
    except ValueError:
        print("Il faut un entier")
        continue
    if mise == 0:
        break
    mise = abs(mise)
    if mise > pot:
        print("Vous n'avez pas autant")
        continue
    sortie = random.choice(cases)
    sorties.insert(0, sortie)
    if sortie == mienne:
        pot += mise * 3
    elif sortie[3:] == mienne[3:]:
        pot += mise * 0.5
    else:
        pot -= mise
    print("Votre pot est de {}$".format(pot))
    print("Derniers tirages :", ", ".join(sorties[:6]))
    if pot < 1:
        break
    if input("Souhaitez-vous en rester là ? (O/N) ").strip().upper() == "O":
        break
print("Merci de votre visite, vous emportez {}$".format(pot))
