def top(notes, k):
    return sorted(notes)[-k:][::-1]


# The fee
def fee(age):
    return 9 if age >= 12 else 4
