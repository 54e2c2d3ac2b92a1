import random, math
def main():
    cash = 800
    while True:
        try:
            c = int(input("Le croupier attend votre numéro : "))
            m = int(input("Le croupier attend votre argent : "))
            assert 0 <= c < 50 and 0 < m <= cash
        except (ValueError, AssertionError):
            print("Le croupier fronce les sourcils"); continue
        r = random.randrange(50)
        print("Le croupier annonce le", r)
        if r % 2 == c % 2:
            cash += math.ceil(m / 2)
        elif r == c:
            cash += m * 3
        else:
            cash -= m
        print("Vous avez", cash, "devant vous")
        if cash == 0: return
        print("Que faites-vous ?\n a - je me lève\n b - je reste assis")
        if input() == "a": return
if __name__ == "__main__": main()
