from random import randrange

jetons = 300
print("Jetons :", jetons)
case = int(input("Case : "))
mise = int(input("Mise : "))
bille = randrange(50)
print("Bille :", bille)
for _ in range(200):
    if bille == case:
        jetons += 3 * mise
    elif bille % 2 == case % 2:
        jetons += mise / 2
    else:
        jetons -= mise
    print("Jetons :", jetons)
    if jetons <= 0:
        break
