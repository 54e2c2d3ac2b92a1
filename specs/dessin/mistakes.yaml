- id: move-sets-position
  checks: [rule.move]
  hint:
    fr: deplacer place la forme en (dx, dy). Elle doit la décaler à partir de là où elle est.
    en: deplacer puts the shape at (dx, dy). It must shift it from where it is.
  edits:
    - old: "self.x += dx"
      new: "self.x = dx"
    - old: "self.y += dy"
      new: "self.y = dy"
    - old: "self.x1 + dx, self.y1 + dy, self.x2 + dx, self.y2 + dy"
      new: "dx, dy, self.x2 - self.x1 + dx, self.y2 - self.y1 + dy"
  variants:
    - - old: "self.x += dx"
        new: "self.x = dx"
      - old: "self.y += dy"
        new: "self.y = dy"

- id: move-swaps-x-and-y
  checks: [rule.move]
  hint:
    fr: "dx et dy sont inversés : dx s'ajoute aux x."
    en: "dx and dy are swapped: dx is added to the x values."
  edits:
    - old: "dx: float, dy: float"
      new: "dy, dx"
  variants:
    - - old: "self.x += dx"
        new: "self.x += dy"
      - old: "self.y += dy"
        new: "self.y += dx"

- id: line-moves-one-end
  checks: [rule.move]
  hint:
    fr: Une seule extrémité de la droite se déplace. Les deux doivent bouger ensemble.
    en: Only one end of the line moves. Both must move together.
  edits:
    - old: "self.x2 + dx, self.y2 + dy"
      new: "self.x2, self.y2"

- id: shared-list
  checks: [rule.add]
  hint:
    fr: Tous les dessins partagent une même liste. Une valeur par défaut ou un attribut de classe n'est créé qu'une fois.
    en: All the drawings share one list. A default value or a class attribute is only made once.
  edits:
    - old: "def __init__(self) -> None:\n        self.formes: list[Forme] = []"
      new: "def __init__(self, formes=[]):\n        self.formes = formes"

- id: removes-every-equal-shape
  checks: [rule.remove]
  hint:
    fr: Toutes les formes égales disparaissent. == compare leur contenu ; is reconnaît l'objet lui-même.
    en: Every equal shape goes. == compares their contents; is recognises the object itself.
  edits:
    - old: "autre is not forme"
      new: "(type(autre), vars(autre)) != (type(forme), vars(forme))"

- id: removes-first-equal-shape
  checks: [rule.remove]
  hint:
    fr: "C'est la première forme égale qui disparaît : list.remove compare avec ==. Cherchez l'objet lui-même, avec is."
    en: "The first equal shape goes: list.remove compares with ==. Look for the object itself, with is."
  edits:
    - old: "self.formes = [autre for autre in self.formes if autre is not forme]"
      new: "del self.formes[[vars(autre) for autre in self.formes].index(vars(forme))]"

- id: svg-swaps-x-and-y
  checks: [rule.svg-shapes]
  hint:
    fr: Dans le fichier, les x et les y sont inversés.
    en: In the file, x and y are swapped.
  edits:
    - old: "x=\"{f.x}\" y=\"{f.y}\""
      new: "x=\"{f.y}\" y=\"{f.x}\""
  variants:
    - - old: "cx=\"{f.x}\" cy=\"{f.y}\""
        new: "cx=\"{f.y}\" cy=\"{f.x}\""
    - - old: "cx=\"{f.x}\" cy=\"{f.y}\" r=\"{f.rayon}\""
        new: "cx=\"{f.y}\" cy=\"{f.x}\" r=\"{f.rayon}\""

- id: svg-swaps-width-and-height
  checks: [rule.svg-shapes]
  hint:
    fr: "La largeur et la hauteur du rectangle sont inversées : width est la largeur."
    en: "The rectangle's width and height are swapped: largeur is the width."
  edits:
    - old: "width=\"{f.largeur}\" height=\"{f.hauteur}\""
      new: "width=\"{f.hauteur}\" height=\"{f.largeur}\""

- id: no-namespace
  checks: [rule.svg-document]
  hint:
    fr: Sans l'attribut xmlns, un navigateur voit du XML quelconque, et non un dessin.
    en: Without the xmlns attribute, a browser sees some XML, not a drawing.
  edits:
    - old: " xmlns=\"http://www.w3.org/2000/svg\""
      new: ""
