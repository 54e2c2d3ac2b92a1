import random


class Player:
    def __init__(self):
        self.cards = []

    def total(self):
        return sum(self.cards)


class Table:
    def __init__(self):
        self.deck = [min(n, 10) for n in range(2, 15)] * 4
        random.shuffle(self.deck)
        self.seats = [Player(), Player(), Player()]

    def run(self):
        for seat in self.seats:
            while seat.total() < 17:
                seat.cards.append(self.deck.pop())
        print(max((s.total() for s in self.seats if s.total() <= 21), default=None))


Table().run()
