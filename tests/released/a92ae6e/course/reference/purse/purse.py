class Purse:
    """
    >>> p = Purse(10)
    >>> p.add(5)
    >>> p.pay(3)
    >>> p.coins
    12
    >>> p.pay(20)
    Traceback (most recent call last):
    ValueError: too dear
    >>> p.is_empty()
    False
    """

    def __init__(self, coins):
        self.coins = coins

    def add(self, coins):
        self.coins += coins

    def pay(self, price):
        if price > self.coins:
            raise ValueError("too dear")
        self.coins -= price

    def is_empty(self):
        return self.coins == 0
