format: 1
title: ZCasino
points: 20
entry: zcasino.py
packages: [colorama]

recognise:
  files: ["*casino*", roulette]
  words: [roulette, casino, randrange(50), "randint(0, 49)", "randint(0,49)", "49", calculer_gain, "% 2", "%2", bille]

options:
  same-colour:
    choices: [either, half, one-and-a-half]
    default: either
    edits:
      one-and-a-half: [{old: return mise / 2, new: return 3 * mise / 2}]
  way-out: {choices: [zero-stake, any], default: zero-stake}

checks:
  - id: game.draw-range
    title: {fr: La roulette va de 0 à 49, en: The wheel runs from 0 to 49}
    points: 2
    python: draw_range
    hint:
      fr: randrange exclut sa borne de fin, alors que randint l'inclut. Il faut un nouveau tirage à chaque tour.
      en: randrange leaves out its upper bound, while randint includes it. Each round needs a new draw.
  - id: game.all-numbers
    title: {fr: Tous les numéros se jouent, en: Every number can be played}
    points: 2
    python: all_numbers
    hint:
      fr: 0 et 49 sont des numéros valides. Vérifiez vos < et vos <=.
      en: 0 and 49 are valid numbers. Check your < and your <=.
  - id: game.exact-number
    title: {fr: Le bon numéro, en: The exact number}
    points: 3
    python: payouts.exact_number
    cases: 6
    hint:
      fr: Le joueur garde sa mise, et gagne en plus trois fois cette mise.
      en: The player keeps the stake, and wins three times that stake on top.
  - id: game.same-colour
    title: {fr: La même couleur, en: The same colour}
    points: 3
    python: payouts.same_colour
    cases: 8
    hint:
      fr: Quand le numéro choisi et le tirage ont la même parité, le joueur garde sa mise et gagne en plus.
      en: When the chosen number and the draw have the same parity, the player keeps the stake and wins more.
  - id: game.loss
    title: {fr: La mise perdue, en: A lost stake}
    points: 3
    python: payouts.loss
    cases: 8
    hint:
      fr: Quand le numéro choisi et le tirage n'ont pas la même parité, la mise est retirée, une seule fois.
      en: When the chosen number and the draw differ in parity, the stake is taken, once.
  - id: game.balance-carried
    title: {fr: Le solde d'un tour à l'autre, en: The balance from round to round}
    points: 2
    python: rounds.balance_carried
    cases: 6
    hint:
      fr: Le solde s'initialise avant la boucle ; les questions se posent dedans.
      en: The balance is set before the loop, and the questions are asked inside it.
  - id: game.broke
    title: {fr: Le jeu s'arrête à 0 $, en: The game ends at $0}
    points: 2
    python: ruin.broke
    hint:
      fr: La boucle ne continue que si le solde est strictement positif.
      en: The loop only goes on while the balance is strictly above 0.
  - id: game.stop
    title: {fr: Miser 0 pour partir, en: Staking 0 to leave}
    points: 2
    python: endings.stop
    hint:
      fr: Dans cet énoncé, c'est en misant 0 que le joueur quitte la table.
      en: In this statement, staking 0 is how the player leaves the table.
  - id: game.final-balance
    title: {fr: Le solde final, en: The final balance}
    points: 1
    python: endings.final_balance
    hint:
      fr: Affichez le solde après chaque tour, ou en sortant de la boucle.
      en: Show the balance after each round, or once the loop is over.
  - id: bonus.integer-stake
    title: {fr: Refuser une mise non entière, en: Refusing a stake that is not whole}
    points: 1
    python: refusals.integer_stake
    hint:
      fr: Ni abc ni 2.5 ne sont des mises. Vérifiez le texte saisi, et redemandez-le s'il n'est pas un nombre entier.
      en: Neither abc nor 2.5 is a stake. Check the typed text, and ask again unless it is a whole number.
  - id: bonus.stake-limit
    title: {fr: Refuser une mise trop élevée, en: Refusing a stake above the balance}
    points: 1
    python: refusals.stake_limit
    hint:
      fr: Comparez la mise au solde avant de faire tourner la roulette.
      en: Compare the stake with the balance before spinning the wheel.
  - id: rule.gain
    title: {fr: "calculer_gain, si elle existe", en: "calculer_gain, if there is one"}
    points: 0
    python: payouts.gain_function
    hint:
      fr: L'énoncé propose que cette fonction renvoie la variation du solde.
      en: The statement suggests that this function return the change in the balance.
