import random

money = 100
print("Roulette: numbers go from 0 to 49, bet 0 to leave.")
while money > 0:
    guess = int(input("Your number: "))
    bet = input("Your bet: ")
    while not bet.isdigit() or int(bet) > money:
        bet = input("Try again: ")
    bet = int(bet)
    if bet == 0:
        break
    spin = random.randint(0, 49)
    if spin == guess:
        money += bet * 3
        print(spin, "- you win", bet * 3)
    elif spin % 2 == guess % 2:
        money += bet // 2
        print(spin, "- you win", bet // 2)
    else:
        money -= bet
        print(spin, "- you lose", bet)
print("Thanks for playing")
