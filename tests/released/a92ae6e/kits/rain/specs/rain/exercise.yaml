format: 1
title: rain
entry: rain.py
recognise: {}
limits: {}
program:
  subjects:
  - ordinary
  - files
checks:
- id: game.ordinary
  title:
    en: Ordinary runs
    fr: Cas ordinaires
  points: 13.0
  hint:
    en: Work out this run by hand from the statement, then follow your program line by line.
    fr: Faites ce cas à la main d'après l'énoncé, puis suivez votre programme ligne par ligne.
  runs: ordinary
- id: game.files
  title:
    en: Files
    fr: Fichiers
  points: 6.0
  hint:
    en: Your program must work with other files than the examples'. Look at what is special about this
      one.
    fr: Votre programme doit marcher avec d'autres fichiers que ceux des exemples. Cherchez ce que celui-ci
      a de particulier.
  runs: files
- id: wording
  title:
    en: Wording
    fr: Textes affichés
  points: 1
  hint:
    en: Copy the prompts and sentences from the statement.
    fr: Recopiez les questions et les phrases de l'énoncé.
