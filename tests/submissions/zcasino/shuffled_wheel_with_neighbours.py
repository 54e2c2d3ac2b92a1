import itertools
import random

# like a real wheel: numbers out of order, colours still alternate
LAYOUT = [(i * 17) % 50 for i in range(50)]


def spins():
    while True:
        i = random.randrange(len(LAYOUT))
        yield [LAYOUT[(i + k) % 50] for k in (-2, -1, 0, 1, 2)]


def read(prompt, most):
    while not (s := input(prompt).strip()).isdecimal() or int(s) > most:
        print(f"  (a whole number, at most {int(most)})")
    return int(s)


def main():
    chips = 80
    wheel = spins()
    for round_no in itertools.count(1):
        print(f"--- round {round_no} --- {chips:.1f} chips ---")
        pocket = read("pocket? ", 49)
        stake = read("chips on it? ", chips)
        if stake == 0:
            break
        a, b, ball, c, d = next(wheel)
        print(f"   ... {a} {b} >{ball}< {c} {d} ...")
        if ball == pocket:
            chips += 3 * stake
        elif ball % 2 == pocket % 2:
            chips += stake / 2
        else:
            chips -= stake
        if pocket in (b, c):
            print("   so close, just 1 pocket away!")
        if chips < 1:
            break
    print(f"--- finished --- {chips:.1f} chips ---")


if __name__ == "__main__":
    main()
