def price(count, member):
    return count * (2 if member or count >= 5 else 3)


def label(code):
    return code.upper() + "!"


class Till:
    def __init__(self):
        self.sales = []

    def ring(self, amount):
        self.sales.append(amount)


if __name__ == "__main__":
    count = int(input("How many? "))
    print("To pay:", price(count, False))
