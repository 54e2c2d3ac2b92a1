def top(marks, k):
    left, best = [marks[0], *marks[1:]], []
    for _ in range(k):
        best.append(max(left))
        left.remove(best[-1])
    return best


def fee(age):
    if age < 0:
        raise ValueError
    return 9 if age >= 12 else 4
