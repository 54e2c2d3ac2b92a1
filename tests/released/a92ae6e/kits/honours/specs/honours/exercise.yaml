format: 1
title: honours
entry: honours.py
recognise: {}
limits: {}
program:
  subjects:
  - ordinary
  - boundaries
  - bad-input
checks:
- id: game.ordinary
  title:
    en: Ordinary runs
    fr: Cas ordinaires
  points: 10.0
  hint:
    en: Work out this run by hand from the statement, then follow your program line by line.
    fr: Faites ce cas à la main d'après l'énoncé, puis suivez votre programme ligne par ligne.
  runs: ordinary
- id: game.boundaries
  title:
    en: Boundaries and special cases
    fr: Cas limites et particuliers
  points: 4.5
  hint:
    en: 'Most runs go well, but not this one. Find what is special about it: a limit, a tie, a first or
      last item.'
    fr: 'La plupart des essais se passent bien, mais pas celui-ci. Cherchez ce qu''il a de particulier
      : une limite, une égalité, un premier ou un dernier élément.'
  runs: boundaries
- id: game.bad-input
  title:
    en: Bad input
    fr: Saisies incorrectes
  points: 4.5
  hint:
    en: The statement says what to do with an answer that cannot be used. Test the answer before you use
      it.
    fr: L'énoncé dit que faire d'une réponse inutilisable. Testez la réponse avant de vous en servir.
  runs: bad-input
- id: wording
  title:
    en: Wording
    fr: Textes affichés
  points: 1
  hint:
    en: Copy the prompts and sentences from the statement.
    fr: Recopiez les questions et les phrases de l'énoncé.
