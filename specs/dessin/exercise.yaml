format: 1
title: {fr: Dessin vectoriel, en: Vector drawing}
points: 20
entry: dessin.py

recognise:
  words: [svg, class Dessin, class Forme, class Cercle, class Rectangle, def deplacer]

interface: [
  Point, Droite, Carre, Rectangle, Cercle, deplacer, modifier,
  Dessin, formes, ajouter, supprimer, dessin_exemple, sauvegarder,
]

checks:
  - id: rule.shapes
    title: {fr: Créer les formes, en: Making the shapes}
    points: 3
    python: shapes
    hint:
      fr: Chaque paramètre du constructeur se retrouve dans l'attribut du même nom.
      en: Each parameter of the constructor is found again in the attribute of the same name.
  - id: rule.move
    title: deplacer
    points: 2.5
    python: move
    cases: 20
    hint:
      fr: dx s'ajoute à chaque abscisse et dy à chaque ordonnée. Les tailles ne changent pas.
      en: dx is added to every x and dy to every y. Sizes stay as they are.
  - id: rule.modify
    title: modifier
    points: 2
    python: modify
    hint:
      fr: modifier reçoit les mêmes valeurs que le constructeur, et les remplace toutes.
      en: modifier takes the same values as the constructor, and replaces them all.
  - id: rule.add
    title: ajouter
    points: 1.5
    python: add
    hint:
      fr: Chaque dessin a sa propre liste, créée dans le constructeur, et y garde l'objet reçu.
      en: Each drawing has a list of its own, made in the constructor, and keeps the very object given.
  - id: rule.remove
    title: supprimer
    points: 2.5
    python: remove
    hint:
      fr: "Deux formes égales ne sont pas la même forme : voyez la différence entre == et is."
      en: "Two equal shapes are not the same shape: look at the difference between == and is."
  - id: rule.svg-document
    title: {fr: Un fichier SVG valide, en: A valid SVG file}
    points: 1
    python: svg_document
    hint:
      fr: Le fichier est réécrit en entier, et chaque balise ouverte est refermée.
      en: The file is written anew each time, and every tag that opens is closed.
  - id: rule.svg-shapes
    title: {fr: Les formes dans le SVG, en: The shapes in the SVG}
    points: 3
    python: svg_shapes
    cases: 12
    hint:
      fr: rect prend x, y, width et height ; circle prend cx, cy et r ; line prend x1, y1, x2 et y2.
      en: rect takes x, y, width and height; circle takes cx, cy and r; line takes x1, y1, x2 and y2.
  - id: game.editing
    title: {fr: Des séances de dessin inventées, en: Invented drawing sessions}
    points: 2
    python: editing
    cases: 10
    hint:
      fr: Seule la forme désignée change, et l'enregistrement montre le dessin tel qu'il est à cet instant.
      en: Only the chosen shape changes, and saving shows the drawing as it is at that moment.
  - id: game.script
    title: dessin_exemple
    points: 1
    python: script
    hint:
      fr: Une fois le second carré supprimé, il reste deux droites et un carré.
      en: Once the second square is removed, two lines and one square are left.
  - id: structure.inheritance
    title: {fr: Une classe commune aux formes, en: A class common to the shapes}
    points: 1.5
    python: inheritance
    hint:
      fr: La classe parente s'écrit entre parenthèses, après le nom de la classe.
      en: The parent class goes in parentheses, after the name of the class.
  - id: bonus.dependency
    title: {fr: Le dessin ignore le SVG, en: The drawing knows no SVG}
    points: 1
    python: dependency
    hint:
      fr: Laissez la sauvegarde lire les attributs des formes et écrire elle-même les balises.
      en: Let the saving code read the shapes' attributes and write the tags itself.
  - id: rule.svg-visible
    title: {fr: Des formes visibles, en: Visible shapes}
    points: 0
    python: svg_visible
    hint:
      fr: Ajoutez par exemple stroke="black".
      en: Add stroke="black", for example.
  - id: structure.import
    title: {fr: Aucune saisie à l'import, en: No input on import}
    points: 0
    python: quiet_import
    hint:
      fr: Placez vos essais sous if __name__ == "__main__".
      en: Put your trials under if __name__ == "__main__".
