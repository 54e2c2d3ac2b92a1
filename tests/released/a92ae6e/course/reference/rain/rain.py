with open(input("File: "), encoding="utf-8") as file:
    amounts = [int(line.split(",")[1]) for line in file]
print("Total:", sum(amounts))
print("Most:", max(amounts))
