from random import *
from math import *
pieces=10
jeu=1
while jeu==1:
	print("tu as",pieces,"pieces")
	a=int(input("ton chiffre: "))
	b=int(input("ta mise: "))
	while b>pieces or b<=0:
		b=int(input("ta mise: "))
	c=randrange(50)
	print("c'est le",c)
	if a==c:
		pieces=pieces+b*3
	elif a%2==c%2:
		pieces=pieces+ceil(b/2)
	else:
		pieces=pieces-b
	if pieces==0:
		print("tu as 0 piece, game over")
		jeu=0
	else:
		print("il te reste",pieces)
		jeu=int(input("encore ? (1=oui 0=non) "))
