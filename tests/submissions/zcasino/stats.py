import random
depart = solde = 100
tours = gagnes = perdus = total = 0
record = solde
while solde >= 1:
    print("----- Tour n°", tours+1, "-----")
    try:
        mise = int(input("Mise (0 = fin) : "))
    except ValueError:
        continue
    if mise == 0: break
    if not 0 < mise <= solde: continue
    case = int(input("Case : "))
    t = random.choice(range(50))
    tours += 1; total += mise
    if t == case: solde += 3*mise; gagnes += 1
    elif t%2 == case%2: solde += mise/2; gagnes += 1
    else: solde -= mise; perdus += 1
    record = max(record, solde)
    print(f"Sorti {t} | solde {solde} | bénéfice {solde-depart} | total misé {total} | record {record} | {gagnes}V {perdus}D")
print(f"{tours} tours joués, merci")
