"""`grade export web`: a static site where students run and check their work, on Pyodide.

A worker holds two interpreters: one for the engine (`endpoints.py`), and one for the usual Python
host, with `static/worker/guest.js` as its system. That host cannot wait, so each line that a person
types starts the run again with the same seed, and a test's callback replays the requests before it.

For another Pyodide, change the versions and hashes in `runtime.py`, `libraries.py` and
`static/worker/`. `tools/editor/` rebuilds `static/vendor/`.
"""
