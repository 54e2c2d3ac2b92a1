format: 1
title: dice
entry: dice.py
recognise: {}
limits: {}
program:
  wording: free
  subjects:
  - ordinary
  - boundaries
  - chance
checks:
- id: game.ordinary
  title:
    en: Ordinary runs
    fr: Cas ordinaires
  points: 12.0
  hint:
    en: Work out this run by hand from the statement, then follow your program line by line.
    fr: Faites ce cas à la main d'après l'énoncé, puis suivez votre programme ligne par ligne.
  runs: ordinary
- id: game.boundaries
  title:
    en: Boundaries and special cases
    fr: Cas limites et particuliers
  points: 5.5
  hint:
    en: 'Most runs go well, but not this one. Find what is special about it: a limit, a tie, a first or
      last item.'
    fr: 'La plupart des essais se passent bien, mais pas celui-ci. Cherchez ce qu''il a de particulier
      : une limite, une égalité, un premier ou un dernier élément.'
  runs: boundaries
- id: game.chance
  title:
    en: Random draws
    fr: Tirages au hasard
  points: 2.5
  hint:
    en: Check the smallest and the largest value that your program can draw.
    fr: Vérifiez la plus petite et la plus grande valeur que votre programme peut tirer.
  runs: chance
