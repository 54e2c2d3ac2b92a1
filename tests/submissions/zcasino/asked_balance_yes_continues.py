import random


def main():
    cagnotte = int(input("Avec combien d'euros entrez-vous au casino ? "))
    encore = "o"
    while encore == "o" and cagnotte > 0:
        saisie = input("Votre mise : ")
        if not saisie.isdigit() or int(saisie) > cagnotte:
            print("Mise refusée.")
            continue
        mise = int(saisie)
        if mise == 0:
            break
        numero = int(input("Votre numéro : "))
        while numero not in range(50):
            numero = int(input("Entre 0 et 49 svp : "))
        tirage = random.randint(0, 49)
        if tirage == numero:
            gain = 3 * mise
        elif (tirage + numero) % 2 == 0:
            gain = mise // 2
        else:
            gain = -mise
        cagnotte = cagnotte + gain
        print(f"Cagnotte : {cagnotte}€ ({gain:+}€, le {tirage} est sorti)")
        if cagnotte > 0:
            encore = input("On continue ? [o/n] ").lower()
    print(f"Vous repartez avec {cagnotte}€.")


if __name__ == "__main__":
    main()
