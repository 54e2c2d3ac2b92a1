- id: dealt-in-halves
  checks: [rule.deal]
  hint:
    fr: Vous coupez le paquet en deux. Il faut donner une carte à chacun, à tour de rôle.
    en: You cut the deck in two. Each player must get one card in turn.
  edits:
    - old: "paquet[0::2]"
      new: "paquet[: len(paquet) // 2]"
    - old: "paquet[1::2]"
      new: "paquet[len(paquet) // 2 :]"
  variants:
    - - old: "paquet[0::2]"
        new: "paquet[:26]"
      - old: "paquet[1::2]"
        new: "paquet[26:]"

- id: second-player-first
  checks: [rule.deal]
  hint:
    fr: La première carte va au joueur 2. L'indice 0 est pair, et revient au joueur 1.
    en: The first card goes to player 2. Index 0 is even, and belongs to player 1.
  edits:
    - old: "tas1 = paquet[0::2]"
      new: "tas1 = paquet[1::2]"
    - old: "tas2 = paquet[1::2]"
      new: "tas2 = paquet[0::2]"

- id: lower-card-wins
  checks: [rule.trick]
  hint:
    fr: "C'est la carte la plus faible qui l'emporte : la comparaison est à l'envers."
    en: "The lower card wins: the comparison is the wrong way round."
  edits:
    - old: ".valeur > self"
      new: ".valeur < self"

- id: no-card-face-down
  checks: [rule.war]
  hint:
    fr: Dans une bataille, chacun pose d'abord une carte face cachée, qui n'est pas comparée.
    en: In a war, each player first lays a card face down, which is not compared.
  edits:
    - old: "posees += 2"
      new: "posees += 1"

- id: each-war-counted
  checks: [rule.war]
  hint:
    fr: Vous comptez chaque bataille comme un pli de plus. L'ensemble ne fait qu'un pli.
    en: You count each war as one more trick. The whole of it is a single trick.
  edits:
    - old: "posees += 2"
      new: "posees += 2\n            self.nb_plis += 1"

- id: single-war-only
  checks: [rule.double-war]
  hint:
    fr: Une seconde égalité ne relance pas de bataille. Un if ne joue qu'une fois ; il faut une boucle.
    en: A second tie does not start another war. An if plays only once; this needs a loop.
  edits:
    - old: "while self.tas1[posees"
      new: "if self.tas1[posees"

- id: losers-cards-first
  checks: [rule.order]
  hint:
    fr: Les cartes du perdant passent avant celles du gagnant. C'est l'inverse qui est demandé.
    en: The loser's cards go before the winner's. It should be the other way round.
  edits:
    - old: "gagnant[:nombre] + perdant[:nombre]"
      new: "perdant[:nombre] + gagnant[:nombre]"

- id: player-1-cards-first
  checks: [rule.order]
  hint:
    fr: Vous rangez toujours les cartes du joueur 1 en premier, même quand le joueur 2 gagne.
    en: You always put player 1's cards first, even when player 2 wins.
  edits:
    - old: "        ramasser(self.tas2, self.tas1, posees)\n"
      new: "        self.tas2[:] = self.tas2[posees:] + self.tas1[:posees] + self.tas2[:posees]\n        del self.tas1[:posees]\n"

- id: cards-won-on-top
  checks: [rule.order]
  hint:
    fr: Les cartes gagnées arrivent sur le dessus du tas, à l'indice 0. Elles vont dessous, en fin de liste.
    en: The cards won land on top of the pile, at index 0. They go underneath, at the end of the list.
  edits:
    - old: "gagnant.extend(pli)"
      new: "gagnant[:0] = pli"

- id: war-with-no-cards-left
  checks: [rule.short]
  hint:
    fr: Vous posez les cartes d'une bataille sans vérifier qu'il en reste assez.
    en: You lay the cards of a war without checking that enough are left.
  edits:
    - old: "if len(self.tas1) < posees or len(self.tas2) < posees:"
      new: "if False:"
