def prize(a, b, c):
    """
    >>> prize(10, 4, 7)
    0
    >>> prize(30, 19, 2)
    0
    """
    return 5 if a * b == c * c + 35 else 0
