import random
a = 100
print("start", a)
while 1:
    try:
        b = int(input("bet: "))
        if b == 0:
            break
        n = int(input("n: "))
    except:
        print("?")
        continue
    if b > a or n > 49 or n < 0:
        print("no")
        continue
    r = int(random.random() * 50)
    if r == n:
        a += b * 3
        print(r, "win")
    elif r % 2 == n % 2:
        a += b / 2
        print(r, "half")
    else:
        a -= b
        print(r, "lose")
    if a <= 0:
        break
print("end", a)
