# yaml-language-server: $schema=../../schemas/exercise.json
format: 1
title: {fr: Le plus grand des deux, en: The larger of two}
points: 20
entry: @module@.py

# What is compared as a result. The rest of a dialogue is wording.
values:
  largest: {pattern: 'grand est (-?\d+)'}

domains:
  number: {min: -20, max: 20}

checks:
  - id: rule.largest
    title: plus_grand
    points: 12
    function: plus_grand
    arguments: [number, number]
    hint:
      fr: Pensez aux nombres négatifs, et aux deux ordres possibles.
      en: Think of negative numbers, and of both possible orders.
  - id: transcript.examples
    title: {fr: Les exemples, en: The examples}
    points: 7
    transcripts: [rising, falling]
    hint:
      fr: Convertissez les réponses avec int() avant de les comparer.
      en: Convert the answers with int() before comparing them.
  - id: wording
    title: {fr: Les textes affichés, en: The wording}
    points: 1
    hint:
      fr: Recopiez les phrases de l'exemple.
      en: Copy the sentences from the example.
