import random

SCREEN = "\033[2J\033[H"


def draw(you, house, message):
    print(SCREEN + "╔══════════════╦══════════════╗")
    print(f"║{'HOUSE':^14}║{'YOU':^14}║")
    print(f"║{house:^14,}║{you:^14,}║")
    print("╚══════════════╩══════════════╝")
    print(message)


def main():
    you, house = 2000, 1_000_000_000
    input("YOU vs THE HOUSE - hit Enter to begin")
    message = "Bet 0 to surrender."
    while you > 0:
        draw(you, house, message)
        try:
            slot = int(input("Slot (0-49): "))
            bet = int(input("Bet: "))
        except ValueError:
            message = "Whole numbers only."
            continue
        if bet == 0:
            break
        if not (0 <= slot <= 49 and 0 < bet <= you):
            message = "Illegal move."
            continue
        angle = random.random() * 360
        ball = min(49, int(angle / 7.2))
        if ball == slot:
            swing = 3 * bet
        elif ball % 2 == slot % 2:
            swing = round(1.5 * bet)
        else:
            swing = -bet
        you += swing
        house -= swing
        message = f"Wheel stopped at {angle:.0f}°, slot {ball}. {'You' if swing > 0 else 'They'} take {abs(swing):,}."
    draw(you, house, "MATCH OVER")


main()
