class Purse:
    """>>> p = Purse(10)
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
        pass  # Your code goes here.

    def add(self, coins):
        pass  # Your code goes here.

    def pay(self, price):
        pass  # Your code goes here.

    def is_empty(self):
        pass  # Your code goes here.
