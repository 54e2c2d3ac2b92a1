import random
class Casino(object):
    solde = 100
    def tour(self):
        try:
            n, m = map(int, input("Numéro et mise, séparés par un espace : ").split())
        except ValueError:
            print("Exemple : 12 50"); return True
        if m == 0: return False
        if n not in range(50) or m < 0 or m > self.solde:
            print("Refusé"); return True
        t = int(random.random() * 50)
        self.solde += 3*m if t == n else (m+1)//2 if t%2 == n%2 else -m
        print("Tirage:%d Solde:%d" % (t, self.solde))
        return self.solde > 0
c = Casino()
print("Solde:100")
while c.tour(): pass
