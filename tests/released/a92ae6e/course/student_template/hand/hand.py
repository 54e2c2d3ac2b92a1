def prize(a, b, c):
    """>>> prize(10, 4, 7)
    0
    >>> prize(30, 19, 2)
    0
    """
    pass  # Your code goes here.
