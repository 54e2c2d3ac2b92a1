"""Files that hold a whole exercise: a Jupyter notebook, or a script of pyodide-mkdocs."""
