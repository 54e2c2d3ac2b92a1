mark = int(input("Mark: "))
while mark < 0 or mark > 20:
    mark = int(input("From 0 to 20: "))
print("Good" if mark >= 14 else "Pass" if mark >= 10 else "Fail")
