- why: The student chooses the example's shapes, and only the drawing that results can be seen.
  functions: [dessin_exemple]
- why: The statement asks for no script that saves or shows the example.
  lines:
    - 'if __name__ == "__main__":'
    - chemin = Path(tempfile.mkdtemp(), "dessin.svg")
    - sauvegarder(dessin_exemple(), str(chemin))
    - print("Dessin enregistré dans", chemin)
    - webbrowser.open(chemin.as_uri())
