"""Provably fair roulette: the result is sealed before you bet."""
import hashlib
import secrets


def seal():
    result = secrets.randbelow(50)
    proof = f"{result}:{secrets.token_hex(4)}"
    return result, proof, hashlib.sha256(proof.encode()).hexdigest()[:12]


def read(prompt, cap):
    while True:
        try:
            n = int(input(prompt))
        except ValueError:
            n = None
        if n is not None and 0 <= n <= cap:
            return n
        print("rejected")


print(__doc__)
wallet = 64
while wallet >= 1:
    result, proof, digest = seal()
    print(f"\nsealed: {digest}")
    print(f"wallet: ₿{wallet:.1f}")
    guess = read("your number: ", 49)
    amount = read("your bet: ", wallet)
    if amount == 0:
        break
    if guess == result:
        wallet += amount * 3
    elif guess % 2 == result % 2:
        wallet += amount / 2
    else:
        wallet -= amount
    print(f"result was {result} (check the sha256 of '{proof}')")
print(f"withdrawn: ₿{wallet:.1f}")
