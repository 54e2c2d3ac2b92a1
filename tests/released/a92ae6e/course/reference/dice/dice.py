import random

stake = int(input("Stake: "))
die = random.randint(1, 6)
print("The die shows", die)
print("You get", stake * 2 if die >= 5 else 0)
