only-chosen:
  fr: Une autre forme que celle qui était désignée a changé.
  en: A shape other than the chosen one has changed.
first-square:
  fr: dessin_exemple supprime le premier des deux carrés ajoutés. C'est le second qu'il faut supprimer.
  en: dessin_exemple removes the first of the two squares added. It is the second that must go.
no-file: {fr: sauvegarder n'écrit pas le fichier demandé., en: sauvegarder does not write the file asked for.}
not-svg:
  fr: Le fichier enregistré n'est pas un SVG lisible ({reason}).
  en: The saved file is not a readable SVG ({reason}).
no-namespace:
  fr: La balise svg n'a pas l'attribut xmlns de l'énoncé, sans lequel un navigateur n'affiche rien.
  en: The svg tag lacks the statement's xmlns attribute, without which a browser shows nothing.
shape-absent:
  fr: "Le fichier ne montre pas {shape}. Il contient : {found}."
  en: "The file does not show {shape}. It holds: {found}."
shape-extra:
  fr: "Le fichier montre une forme qui n'est pas dans le dessin : {found}."
  en: "The file shows a shape that is not in the drawing: {found}."
invisible:
  fr: Cette forme est à sa place, mais un navigateur ne l'affiche pas.
  en: This shape is in its place, but a browser does not show it.
no-common-class:
  fr: "{name} n'a aucune classe parente en commun avec les autres formes."
  en: "{name} has no parent class in common with the other shapes."
knows-svg:
  fr: "{name} dépend de la sauvegarde : on y trouve {word}."
  en: "{name} depends on saving: it holds {word}."
