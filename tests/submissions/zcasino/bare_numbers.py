from random import randrange
solde = 100
mise = 1
while mise != 0:
    print(solde)
    print("numero")
    n = int(input())
    print("mise")
    mise = int(input())
    x = randrange(50)
    print(x)
    if x == n:
        solde = solde + mise*3
    elif x%2 == n%2:
        solde = solde + mise*0.5
    else:
        solde = solde - mise
print(solde)
