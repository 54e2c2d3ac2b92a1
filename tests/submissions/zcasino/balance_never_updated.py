#!/usr/bin/python3
import random, math

def resultat(argent, mise, numero):
	gagnant = random.randrange(50)
	print("Le croupier annonce le", gagnant)
	if gagnant == numero:
		argent = argent + 3 * mise
		print("Félicitation, vous remportez", 3 * mise, "$")
	elif gagnant % 2 == numero % 2:
		argent = argent + math.ceil(mise / 2)
		print("Vous remportez", math.ceil(mise / 2), "$")
	else:
		argent = argent - mise
		print("Vous perdez", mise, "$")
	return argent

argent = 1000
print("Vous avez", argent, "$")
while argent > 0:
	numero = int(input("Entrez le numéro sur lequel miser : "))
	if numero not in range(50):
		print("Numéro invalide")
		continue
	mise = input("Entrez votre mise : ")
	if not mise.isdigit() or int(mise) > argent:
		print("Mise invalide")
		continue
	if mise == "0":
		break
	resultat(argent, int(mise), numero)
	print("Vous avez", argent, "$")
print("Fin du jeu")
