"""`grade export web`: a static site where students run and check their work, on Pyodide."""
