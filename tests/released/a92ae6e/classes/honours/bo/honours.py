mark = int(input("Mark: "))
while mark not in range(21):
    mark = int(input("From 0 to 20: "))
print(["Fail", "Pass", "Good"][(mark > 9) + (mark > 14)])
