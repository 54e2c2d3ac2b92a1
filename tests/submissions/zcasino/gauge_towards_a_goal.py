# I got bored retyping, so Enter repeats the previous answer.
from secrets import choice


def ask(label, default, top):
    while True:
        raw = input(f"{label} [{default}]: ").strip() or str(default)
        if raw.isdecimal() and int(raw) <= top:
            return int(raw)
        print(f"Can't use {raw!r}.")


def gauge(points):
    filled = min(20, points // 50)
    return "█" * filled + "░" * (20 - filled) + f" {points}/1000"


points, number, stake = 200, 7, 10
print("Goal: 1000 points (you may carry on afterwards). Stake 0 to stop.")
print(gauge(points))
while points > 0:
    number = ask("Number", number, 49)
    stake = ask("Stake", min(stake, points), points)
    if stake == 0:
        break
    ball = choice(list(range(50)))
    if ball == number:
        points += stake * 3
        verdict = "hit"
    elif ball % 2 == number % 2:
        points += int(stake * 1.5)
        verdict = "colour"
    else:
        points -= stake
        verdict = "miss"
    print(f"{ball}{'r' if ball % 2 else 'b'}: {verdict}")
    print(gauge(points))
    if points < 1000:
        print(f"{1000 - points} to go")
print("Stopped at", gauge(points))
