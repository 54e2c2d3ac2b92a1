import random
from fractions import Fraction


def loot(x):
    whole = int(x)
    if x == whole:
        return f"{whole} doubloon" + "s" * (whole != 1)
    return f"{whole or ''}½ doubloons"


def parley(words, most):
    while True:
        said = input(words).strip()
        if said.isdecimal() and int(said) <= most:
            return int(said)
        print("Speak sense, ye scallywag!")


chest = Fraction(100)
print(f"Ahoy! Yer chest holds {loot(chest)}.")
while chest >= 1:
    mark = parley("Where be yer mark, 0 to 49? ", 49)
    risk = parley("How many doubloons d'ye risk? ", chest)
    if risk == 0:
        break
    shot = random.randint(0, 49)
    print(f"The cannonball lands on {shot}!")
    if shot == mark:
        chest += 3 * risk
        print(f"Shiver me timbers! Yer chest bursts with {loot(chest)}.")
    elif shot % 2 == mark % 2:
        chest += Fraction(risk, 2)
        print(f"Same flag! Yer chest holds {loot(chest)}.")
    else:
        chest -= risk
        print(f"Overboard! Down to {loot(chest)}.")
        if chest >= 1 and input("Abandon ship? (aye/nay) ").strip().lower() == "aye":
            break
print(f"Ye sail off with {loot(chest)}.")
