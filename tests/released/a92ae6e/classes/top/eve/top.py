def top(marks, k):
    least = min(marks)
    return [m for m in sorted(marks, reverse=True) if m >= least][:k]


def fee(age):
    if age < 0:
        raise ValueError("negative")
    return 9 if age > 12 else 4
