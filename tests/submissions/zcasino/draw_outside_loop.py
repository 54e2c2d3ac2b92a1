from random import randrange

cash = 1000
winning = randrange(50)
print("Cash:", cash)

while cash > 0:
    try:
        number = int(input("Pick a number (0-49): "))
        stake = int(input("Stake: "))
    except ValueError:
        print("Not a number!")
        continue
    if stake == 0:
        break
    if stake < 0 or stake > cash:
        print("Bad stake!")
        continue
    print("Winning number:", winning)
    if number == winning:
        cash += 3 * stake
    elif number % 2 == winning % 2:
        cash += stake / 2
    else:
        cash -= stake
    print("Cash:", cash)
