- why: lireLaMise is only an example in the statement, so its -1 earns advice and no points.
  lines: ["if maximum <= 0:", "return -1"]
- why: The three rules are symmetric, and any result below 1 is a lost bet.
  lines:
    - "if pari == PAIRE and estUnePaire(carte2, carte1):"
    - "if pari == SEQUENCE and estUneSequence(carte2, carte1):"
    - "if pari == MEME_COULEUR and sontMemeCouleur(carte2, carte1):"
