- id: wheel-stops-at-48
  checks: [game.draw-range]
  hint:
    fr: "Le 49 ne sort jamais : randrange s'arrête juste avant sa borne."
    en: "49 never comes up: randrange stops just short of its bound."
  edits:
    - old: "randrange(50)"
      new: "randrange(49)"

- id: wheel-starts-at-1
  checks: [game.draw-range]
  hint:
    fr: "Le 0 ne sort jamais : votre roulette commence à 1."
    en: "0 never comes up: your wheel starts at 1."
  edits:
    - old: "randrange(50)"
      new: "randrange(1, 50)"
  variants:
    - - old: "randrange(50)"
        new: "randrange(1, 51)"
    - - old: "randrange(50)"
        new: "randrange(1, 49)"

- id: wheel-reaches-50
  checks: [game.draw-range]
  hint:
    fr: "Le 50 peut sortir : contrairement à randrange, randint inclut sa borne de fin."
    en: "50 can come up: unlike randrange, randint includes its upper bound."
  edits:
    - old: "randrange(50)"
      new: "randrange(51)"

- id: edge-numbers-refused
  checks: [game.all-numbers]
  hint:
    fr: "Votre test écarte une borne. 0 et 49 font partie des numéros : pensez à <= et >=."
    en: "Your test leaves out a bound. 0 and 49 are both numbers on the wheel: think of <= and >=."
  edits:
    - old: "numéro : \", 49)"
      new: "numéro : \", 48)"
  variants:
    - - old: "int(reponse) <= maximum"
        new: "(maximum == 49) <= int(reponse) <= maximum"
    - - old: "int(reponse) <= maximum"
        new: "(maximum == 49) <= int(reponse) <= maximum - (maximum == 49)"

- id: stake-kept-on-exact-number
  checks: [game.exact-number]
  hint:
    fr: Vous versez trois fois la mise, mais sans rendre la mise elle-même. Le joueur doit la récupérer en plus.
    en: You pay three times the stake, but keep the stake itself. The player must get it back as well.
  edits:
    - old: "return 3 * mise"
      new: "return 2 * mise"

- id: stake-paid-twice
  checks: [game.exact-number]
  hint:
    fr: Vous rendez au joueur une mise que vous ne lui aviez pas retirée.
    en: You give the player back a stake that you had not taken.
  edits:
    - old: "return 3 * mise"
      new: "return 4 * mise"

- id: half-lost-on-same-colour
  checks: [game.same-colour]
  hint:
    fr: Avec la bonne couleur, votre joueur perd la moitié de sa mise. Il doit la récupérer entière, et en gagner la moitié en plus.
    en: On the same colour, your player loses half the stake. They should get all of it back, and win half on top.
  edits:
    - old: "return mise / 2"
      new: "return -mise / 2"

- id: colour-rule-missing
  checks: [game.same-colour]
  hint:
    fr: La couleur ne rapporte jamais rien. Deux numéros ont la même couleur quand ils ont le même reste dans la division par 2.
    en: The colour never pays. Two numbers are of the same colour when they leave the same remainder on division by 2.
  edits:
    - old: "tirage % 2 == case % 2"
      new: "False"

- id: only-even-numbers-match
  checks: [game.same-colour]
  hint:
    fr: La couleur ne paie que pour une seule parité. Deux pairs gagnent, et deux impairs aussi.
    en: The colour only pays for one parity. Two even numbers win, and so do two odd ones.
  edits:
    - old: "tirage % 2 == case % 2"
      new: "tirage % 2 == case % 2 == 0"
  variants:
    - - old: "tirage % 2 == case % 2"
        new: "tirage % 2 == case % 2 == 1"

- id: draw-compared-with-stake
  checks: [game.same-colour, game.loss]
  hint:
    fr: Le résultat dépend de la parité de la mise. C'est au numéro choisi qu'il faut comparer le tirage.
    en: The result depends on the parity of the stake. The draw must be compared with the chosen number.
  edits:
    - old: "tirage % 2 == case % 2"
      new: "tirage % 2 == mise % 2"

- id: balance-reset
  checks: [game.balance-carried]
  hint:
    fr: "Chaque tour repart du solde de départ : il est initialisé dans la boucle, ou jamais mis à jour."
    en: "Each round starts again from the first balance: it is set inside the loop, or never updated."
  edits:
    - old: "solde += calculer"
      new: "solde = SOLDE_DE_DEPART + calculer"

- id: goes-on-when-broke
  checks: [game.broke]
  hint:
    fr: Avec un solde de 0 tout juste, votre boucle continue. Vérifiez sa condition.
    en: At a balance of exactly 0, your loop goes on. Check its condition.
  edits:
    - old: "while solde > 0"
      new: "while solde >= 0"

- id: crash-on-letters
  checks: [bonus.integer-stake]
  hint:
    fr: Convertir un texte qui n'est pas un nombre arrête le programme sur une erreur. Vérifiez-le d'abord, ou utilisez try et except.
    en: Converting a text that is not a number stops the program on an error. Check it first, or use try and except.
  edits:
    - old: "reponse.isdecimal() and "
      new: ""
