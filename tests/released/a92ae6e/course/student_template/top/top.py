def top(marks, k):
    """>>> top([12, 17, 9, 17], 2)
    [17, 17]
    >>> top([8, 15], 0)
    []
    """
    pass  # Your code goes here.


def fee(age):
    """>>> fee(30)
    9
    >>> fee(5)
    4
    >>> fee(-1)
    Traceback (most recent call last):
    ValueError: age
    """
    pass  # Your code goes here.
