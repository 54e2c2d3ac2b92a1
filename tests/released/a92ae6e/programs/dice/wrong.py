from random import randrange

bet = int(input("How much do you bet? "))
face = randrange(1, 6)
print(f"Rolled: {face}. Winnings: {bet + bet if face > 4 else 0}")
