from decimal import Decimal

from model import Bet, Wheel


def prompt_int(label: str, upper: int) -> int:
    while True:
        try:
            value = int(input(f"{label} ▸ "))
        except ValueError:
            print("✗ not an integer")
            continue
        if 0 <= value <= upper:
            return value
        print(f"✗ allowed: 0..{upper}")


def main() -> int:
    wheel, wallet = Wheel(), Decimal(1500)
    print(f"Wallet: {wallet:,} €")
    while wallet > 0:
        pocket = wheel.pockets[prompt_int("Pocket", 49)]
        amount = prompt_int("Amount", int(wallet))
        if amount == 0:
            break
        winner = wheel.spin()
        net = Bet(pocket, Decimal(amount)).net(winner)
        print(f"You chose {pocket}, the wheel chose {winner}.")
        print(f"Wallet: {wallet:,} {'+' if net >= 0 else '−'} {abs(net):,} = {wallet + net:,} €")
        wallet += net
    print("Session over.")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
