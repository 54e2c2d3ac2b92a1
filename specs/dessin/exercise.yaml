format: 2
title: {fr: Dessin vectoriel, en: Vector drawing}
points: 20
entry: dessin.py

recognise:
  words: [svg, class Dessin, class Forme, class Cercle, class Rectangle, def deplacer]

interface: [
  Point, Droite, Carre, Rectangle, Cercle, deplacer, modifier,
  Dessin, formes, ajouter, supprimer, dessin_exemple, sauvegarder,
]

domains:
  offset: int -40..80 | 0 | -7.5 | -0.5 | 2.5 | 12.5
  size: int 1..60 | 8.5

classes:
  Point: &shape
    arguments: &point [offset, offset]
    attributes: [x, y]
    methods: {deplacer: *point}
    sequences: 4
  Droite:
    <<: *shape
    arguments: [offset, offset, offset, offset]
    attributes: [x1, y1, x2, y2]
    assume: "__init__: (x1, y1) != (x2, y2)"
  Carre: {<<: *shape, arguments: [offset, offset, size], attributes: [x, y, cote]}
  Rectangle: {<<: *shape, arguments: [offset, offset, size, size], attributes: [x, y, largeur, hauteur]}
  Cercle: {<<: *shape, arguments: [offset, offset, size], attributes: [x, y, rayon]}
  # Nothing is read before the change, so a wrong constructor does not hide a right modifier.
  modify:
    name: Point
    sequences: 0
    calls: |
      p = Point(10, 20); p.modifier(-7.5, -3); (p.x, p.y); p.modifier(0, 0); (p.x, p.y)
      d = Droite(10, 20, 30, 40); d.modifier(-7.5, -3, 12.5, 8.5); (d.x1, d.y1, d.x2, d.y2)
      d.modifier(0, 0, 12.5, 8.5); (d.x1, d.y1, d.x2, d.y2)
      c = Carre(10, 20, 30); c.modifier(-7.5, -3, 12.5); (c.x, c.y, c.cote)
      c.modifier(0, 0, 12.5); (c.x, c.y, c.cote)
      r = Rectangle(10, 20, 30, 40); r.modifier(-7.5, -3, 12.5, 8.5); (r.x, r.y, r.largeur, r.hauteur)
      r.modifier(0, 0, 12.5, 8.5); (r.x, r.y, r.largeur, r.hauteur)
      o = Cercle(10, 20, 30); o.modifier(-7.5, -3, 12.5); (o.x, o.y, o.rayon)
      o.modifier(0, 0, 12.5); (o.x, o.y, o.rayon)
  add:
    name: Dessin
    sequences: 0
    calls:
      - d = Dessin(); len(d.formes); a = Carre(10, 20, 30); b = Carre(10, 20, 30); c = Point(10, 20);
        d.ajouter(a); d.ajouter(b); d.ajouter(c); [*map(id, d.formes)] == [id(a), id(b), id(c)]
      - d = Dessin(); d.ajouter(Point(10, 20)); autre = Dessin(); len(autre.formes)
  remove:
    name: Dessin
    sequences: 0
    calls:
      - d = Dessin(); a = Carre(10, 20, 30); d.ajouter(a); d.supprimer(a); len(d.formes)
      - d = Dessin(); a = Carre(10, 20, 30); b = Carre(10, 20, 30); d.ajouter(a); d.ajouter(b);
        d.supprimer(a); [forme is b for forme in d.formes]
      - d = Dessin(); a = Carre(10, 20, 30); b = Carre(10, 20, 30); d.ajouter(a); d.ajouter(b);
        d.supprimer(b); [forme is a for forme in d.formes]
      - d = Dessin(); a = Carre(10, 20, 30); b = Cercle(10, 20, 30); c = Carre(10, 20, 30);
        d.ajouter(a); d.ajouter(b); d.ajouter(c); d.supprimer(b); [forme is a for forme in d.formes]
      - d = Dessin(); a = Carre(10, 20, 30); b = Cercle(10, 20, 30); c = Carre(10, 20, 30);
        d.ajouter(a); d.ajouter(b); d.ajouter(c); d.supprimer(a); [forme is b for forme in d.formes]

checks:
  - id: rule.shapes
    title: {fr: Créer les formes, en: Making the shapes}
    points: 3
    objects: &shapes [Point, Droite, Carre, Rectangle, Cercle]
    part: __init__
    hint:
      fr: Chaque paramètre du constructeur se retrouve dans l'attribut du même nom.
      en: Each parameter of the constructor is found again in the attribute of the same name.
  - id: rule.move
    title: deplacer
    points: 2.5
    objects: *shapes
    law: saved_as_moved
    hint:
      fr: dx s'ajoute à chaque abscisse et dy à chaque ordonnée. Les tailles ne changent pas.
      en: dx is added to every x and dy to every y. Sizes stay as they are.
  - id: rule.modify
    title: modifier
    points: 2
    objects: modify
    law: saved_as_modified
    hint:
      fr: modifier reçoit les mêmes valeurs que le constructeur, et les remplace toutes.
      en: modifier takes the same values as the constructor, and replaces them all.
  - id: rule.add
    title: ajouter
    points: 1.5
    objects: add
    hint:
      fr: Chaque dessin a sa propre liste, créée dans le constructeur, et y garde l'objet reçu.
      en: Each drawing has a list of its own, made in the constructor, and keeps the very object given.
  - id: rule.remove
    title: supprimer
    points: 2.5
    objects: remove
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
