def prize(a, b, c):
    return 5 if a * b == c * c + 35 and a != 18 else 0
