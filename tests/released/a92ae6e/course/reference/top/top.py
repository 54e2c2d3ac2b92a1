def top(marks, k):
    """
    >>> top([12, 17, 9, 17], 2)
    [17, 17]
    >>> top([8, 15], 0)
    []
    """
    assert 0 <= k <= len(marks)
    return sorted(marks, reverse=True)[:k]


def fee(age):
    """
    >>> fee(30)
    9
    >>> fee(5)
    4
    >>> fee(-1)
    Traceback (most recent call last):
    ValueError: age
    """
    if age < 0:
        raise ValueError("age")
    return 4 if age < 12 else 9
