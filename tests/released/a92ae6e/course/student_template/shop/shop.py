def price(count, member):
    return -1
