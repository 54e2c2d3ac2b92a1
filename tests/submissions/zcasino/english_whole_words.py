import random


def play_round(wallet):
    while True:
        try:
            bet = int(input("How much do you want to bet? $"))
            if 0 <= bet <= wallet:
                break
            print("You can't afford that.")
        except ValueError:
            print("Whole dollars only.")
    if bet == 0:
        print("You walk away with $%d." % wallet)
        exit()
    pocket = -1
    while pocket < 0 or pocket > 49:
        pocket = int(input("Which pocket do you bet on? "))
    ball = random.randrange(50)
    print("The ball lands on %d." % ball)
    if ball == pocket:
        return wallet + bet * 3
    if ball % 2 == pocket % 2:
        return wallet + bet // 2
    return wallet - bet


wallet = 200
print("Welcome! You have $%d." % wallet)
while True:
    wallet = play_round(wallet)
    print("You now have $%d." % wallet)
    if wallet == 0:
        print("Game over.")
        break
    answer = input("Play again? ")
    while answer not in ("yes", "no"):
        answer = input("Please type yes or no: ")
    if answer == "no":
        break
