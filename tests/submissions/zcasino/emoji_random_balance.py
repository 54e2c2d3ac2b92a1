import random
import time


def animation():
    for i in range(12):
        n = random.randrange(50)
        print(f"\r{'🔴' if n % 2 else '⚫'} {n:02}", end="", flush=True)
        time.sleep(0.01 + i * 0.005)
    print()
    return n  # la bille reste sur la dernière case affichée


def saisie(message, haut):
    reponse = input(message)
    while not (reponse.strip().isdecimal() and int(reponse) <= haut):
        reponse = input("Hein ? Réessaie : ")
    return int(reponse)


sous = random.randint(8, 20) * 10
print(f"Tu fouilles tes poches et tu trouves {sous}€ ! Direction le casino 🎰")
while sous > 0:
    num = saisie("Ton numéro fétiche (0-49) : ", 49)
    mise = saisie(f"Ta mise (1-{sous}, 0 = rentrer) : ", sous)
    if mise == 0:
        print(f"Tu rentres à la maison avec {sous}€ 🏠")
        break
    resultat = animation()
    if resultat == num:
        sous += mise * 3
        print(f"🤑 +{mise * 3}€")
    elif resultat % 2 == num % 2:
        sous += int(mise / 2)
        print(f"😎 +{int(mise / 2)}€")
    else:
        sous -= mise
        print(f"💸 -{mise}€")
    print(f"👛 {sous}€")
else:
    print("Tu rentres à pied.")
