def top(marks, k):
    return sorted(marks)[-k:][::-1]


def fee(age):
    return 9 if age >= 12 else 4
