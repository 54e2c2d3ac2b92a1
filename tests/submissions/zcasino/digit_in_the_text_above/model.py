import random
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum


class Colour(Enum):
    BLACK = 0
    RED = 1


@dataclass(frozen=True)
class Pocket:
    number: int
    colour: Colour

    def __str__(self):
        return f"#{self.number:02d}/{self.colour.name}"


class Wheel:
    def __init__(self):
        self.rng = random.Random()
        self.pockets = [Pocket(n, Colour(n % 2)) for n in range(50)]

    def spin(self) -> Pocket:
        return self.rng.choice(self.pockets)


@dataclass
class Bet:
    pocket: Pocket
    amount: Decimal

    def net(self, winner: Pocket) -> Decimal:
        if winner == self.pocket:
            return self.amount * 3
        if winner.colour is self.pocket.colour:
            return (self.amount / 2).quantize(Decimal(1), ROUND_HALF_UP)
        return -self.amount
