mark = int(input("Mark: "))
while not mark <= 20:
    mark = int(input("From 0 to 20: "))
if mark >= 14:
    print("Good")
elif mark >= 10:
    print("Pass")
else:
    print("Fail")
