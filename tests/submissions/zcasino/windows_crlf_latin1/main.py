# -*- coding: latin-1 -*-
import os
from random import randint

pécule = 100
while pécule > 0:
	print("Ton pécule s'élève à", pécule, "F")
	numéro = int(input("Numéro préféré : "))
	mise = int(float(input("Somme engagée : ")))
	if mise == 0:
		break
	if mise > pécule:
		print("Trop élevé")
		continue
	tiré = randint(0, 50)
	print("Numéro tiré :", tiré)
	if tiré == numéro:
		pécule += mise * 3
	elif tiré % 2 == numéro % 2:
		pécule += mise // 2
	else:
		pécule -= mise
print("Ton pécule s'élève à", pécule, "F")
os.system("pause")
