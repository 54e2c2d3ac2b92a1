def second_largest(numbers):
    """
    >>> second_largest([3, 9, 4])
    4
    >>> second_largest([5, 2, 8, 2])
    5
    """
    return sorted(set(numbers))[-2]
