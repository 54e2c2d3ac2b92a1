def second_largest(numbers):
    others = list(numbers)
    others.remove(max(others))
    return max(others)
