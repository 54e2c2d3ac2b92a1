import csv

amounts = [int(row[1]) for row in csv.reader(open(input("File: ")))]
print(f"Total: {sum(amounts)}\nMost: {amounts[0]}")
