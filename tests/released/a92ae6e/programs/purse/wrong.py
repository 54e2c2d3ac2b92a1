class Purse:
    def __init__(self, coins):
        self.coins = coins

    def add(self, n):
        self.coins += n

    def pay(self, n):
        if n > self.coins:
            raise ValueError
        self.coins -= n

    def is_empty(self):
        return self.coins > 100
