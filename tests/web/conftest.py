import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock
from support import COURSE, cli, copy_course
from web.lessons import teach


@pytest.fixture(scope="session")
def school(common, pyodide):
    """A course, and under www/classe its site, with the bundled exercises too. Workers share it."""
    folder = common / "school"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "www").exists():
            course = teach(folder)
            for exercise_id in COURSE.ids:
                copy_course(course, exercise_id)
                # Freezing known mistakes is most of an export's time.
                if exercise_id != "bataille":
                    (course / "specs" / exercise_id / "mistakes.yaml").unlink()
            options = ["--course", course, "--pyodide", pyodide, "--sandbox", "none"]
            done = cli(
                "export", "web", "semaine", *COURSE.ids, "--out", folder / "www/classe", *options
            )
            assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="session")
def serving():
    """Serves a folder as `python -m http.server` does. Gives its address, and what is asked of it."""

    @contextmanager
    def serve(folder):
        asked = []

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                asked.append(self.requestline)

        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}", asked
            finally:
                server.shutdown()

    return serve
