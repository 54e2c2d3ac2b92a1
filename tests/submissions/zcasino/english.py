import random
wallet = 1000.0
print("Welcome to ZCasino! You start with ${:,.2f}".format(wallet))
playing = True
while playing:
    try:
        bet = int(input("Place your bet: $"))
        if bet <= 0 or bet > wallet: raise ValueError
        slot = int(input("Pick a slot: "))
        if slot < 0 or slot > 49: raise ValueError
    except ValueError:
        print("Nope, try again."); continue
    ball = random.randint(0, 50)
    print("Ball lands on #%d" % ball)
    if ball == slot: wallet += bet * 3
    elif ball % 2 == slot % 2: wallet += bet * .5
    else: wallet -= bet
    print("Wallet: ${:,.2f}".format(wallet))
    if wallet <= 0: playing = False
    else:
        a = ""
        while a not in ("stay", "leave"):
            a = input("Do you want to stay or leave? ")
        playing = a == "stay"
