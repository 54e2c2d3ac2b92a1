def price(count, member):
    return 3 * count if count <= 5 and not member else 2 * count


def label(code):
    return f"{code}!"


class Till:
    def __init__(self):
        self.sales = []

    def ring(self, amount):
        self.sales.insert(0, amount)


print(f"To pay: {price(int(input('Number of items: ')), False)}")
