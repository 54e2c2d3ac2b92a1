# The exercise's known mistakes, in its mistakes.yaml, are wrong submissions too.
beginner.py: {bonus: 0}
advanced: {bonus: 1}
polygons-and-paths:
  edits:
    - ["<rect x=\"{f.x}\" y=\"{f.y}\" width=\"{f.cote}\" height=\"{f.cote}\"/>", "<path d=\"M{f.x:.1f} {f.y:.1f}h{f.cote}v{f.cote}h-{f.cote}z\"/>"]
    - ["<line x1=\"{f.x1}\" y1=\"{f.y1}\" x2=\"{f.x2}\" y2=\"{f.y2}\"/>", "<polyline points=\"{f.x2},{f.y2} {f.x1},{f.y1}\"/>"]
    - ["STYLE, *balises", "'<rect width=\"100%\" height=\"100%\"/>', STYLE, *balises"]
  bonus: 1
invisible-lines:
  edits: [["stroke=\"black\" ", ""]]
  failed: [rule.svg-visible]
drawing-calls-the-saver:
  edits: [["class Dessin:\n", "class Dessin:\n    def garder(self):\n        from sauvegarde import sauvegarder\n        sauvegarder(self, 'a')\n"]]
  bonus: 0
no-common-class:
  edits: [["class Droite(Forme):", "class Droite:"]]
  failed: [structure.inheritance]
  says: {structure.inheritance: Droite has no parent}
appends-to-the-file:
  edits: [["\"w\", encoding", "\"a\", encoding"]]
  failed: [rule.svg-document]
entity-bomb:
  edits: [["DEBUT = '", "DEBUT = '<!DOCTYPE svg [<!ENTITY a \"aaaa\"><!ENTITY b \"&a;&a;\">]>"]]
  failed: [rule.svg-document, rule.svg-shapes]
second-square-kept:
  edits: [["    dessin.supprimer(porte)\n", ""]]
  failed: [game.script]
a-square-with-three-sides:
  edits: [["<rect x=\"{f.x}\" y=\"{f.y}\" width=\"{f.cote}\" height=\"{f.cote}\"/>", "<path d=\"M{f.x} {f.y}h{f.cote}v{f.cote}h-{f.cote}\"/>"]]
  failed: [rule.svg-shapes]
a-square-is-saved-at-its-first-size:
  edits:
    - ["        self.modifier(x, y, cote)", "        self.modifier(x, y, cote)\n        self.taille = cote"]
    - ["{f.cote}", "{f.taille}"]
  failed: [rule.modify]
  unjudged: [game.editing]
removes-the-first-square:
  edits: [["dessin.supprimer(porte)", "dessin.supprimer(dessin.formes[2])"]]
  failed: [game.script]
  says: {game.script: removes the first of the two squares}
removes-by-keyword:
  edits: [["dessin.supprimer(porte)", "dessin.supprimer(forme=porte)"]]
a-line-is-empty-until-it-is-modified:
  edits: [["        self.modifier(x1, y1, x2, y2)", "        pass"]]
  failed: [rule.shapes, rule.move, rule.svg-document, rule.svg-shapes, game.editing]
