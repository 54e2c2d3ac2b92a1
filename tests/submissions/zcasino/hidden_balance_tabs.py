from random import *

sous=250
tour=0
print("*** ROULETTE ***")
while sous>0:
	try:
		m=int(input("tu paries combien ? "))
	except:
		print("un entier stp")
		continue
	if m==0:
		break
	if m<0 or m>sous:
		print("non, pas possible")
		continue
	n=int(input("sur quoi ? "))
	if n<0 or n>49:
		print("ca existe pas")
		continue
	tour=tour+1
	sous=sous-m
	b=int(random()*50)
	if b==n:
		sous=sous+4*m
		print("JACKPOT")
	elif b%2==n%2:
		sous=sous+m+m/2
		print("pas mal")
	else:
		print("perdu")
	print("bille",b,"/ t'as",sous,"balles / tour",tour)
print("salut")
