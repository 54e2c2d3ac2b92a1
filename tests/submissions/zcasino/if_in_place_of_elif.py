import random
from math import ceil
gain = 100
jouer = "yes"
while jouer == "yes" and gain > 0:
    nb = int(input("Your number? "))
    while True:
        try:
            mise = int(input("How much? "))
            if mise > 0: break
        except ValueError:
            print("Integer please")
    if mise > gain:
        print("Warning, you don't have enough money!")
    hasard = random.randrange(0, 50)
    print("Winning number:", hasard)
    if hasard == nb:
        gain += 3*mise
    if hasard % 2 == nb % 2:
        gain += ceil(mise/2)
    else:
        gain -= mise
    print("$" + str(gain), "left")
    if gain > 0: jouer = input("Play again? ")
