"""The host's life: warm up once, then serve one run, or fork for each."""

import json
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

from . import bench, console_run, environment, scratch
from .link import Link
from .loader import compile_in_pieces
from .modules import Modules


def main() -> None:
    path, mode = sys.argv[2:]
    if mode == "nursery":
        _nurse(path)
    with open(path, encoding="utf-8") as file:
        setup = json.load(file)
    files = scratch.read_tree(setup["files"])
    if mode == "fork":
        from . import fork_server  # noqa: F401  (before a program's own imports are hooked)
    environment.install()
    if mode == "fork":
        _fork_runs(setup, files)
    modules = Modules(setup, files)
    modules.restore_folder()
    serve_run(modules)


def _nurse(path: str) -> NoReturn:
    """`path` is the sandbox's side of a nursery."""
    from . import fork_server, meter, tape  # noqa: F401  (once, and not in each program's host)

    inside: dict[str, Any] = {}
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), inside)
    environment.install()
    inside["serve"](lambda given: _fork_runs(*given))
    raise AssertionError


def _fork_runs(setup: dict[str, Any], files: dict[str, bytes]) -> NoReturn:
    from .fork_server import serve_forks

    modules = Modules(setup, files)
    for path in map(modules.path, setup["modules"]):
        with suppress(Exception):
            compile_in_pieces(modules.sources[path], path, None)
    serve_forks(modules.restore_folder, lambda: serve_run(modules))


def serve_run(modules: Modules) -> NoReturn:
    # Private copies: the program may close or replace the standard descriptors.
    link = Link(os.dup(0), os.dup(1), modules.scratch)
    request = link.receive()
    modules.rewrite(request["rewritten"], plays=request["mode"] == "console")
    modules.enter()
    link.token = request["token"]
    if request["mode"] == "bench":
        link.send("started", meddles=modules.meddles)
        bench.Bench(link, modules, request).serve()
    runs = console_run.ConsoleRuns(link, modules)
    tell = link.send
    while True:
        tell("started", reusable=modules.is_plain)
        runs.run(request)
        # Anything else was typed ahead for the run that has just ended.
        while not isinstance(request := link.receive(), dict):
            pass
        modules.rewrite(request["rewritten"], plays=True)
        # This process is known to work, so the grader is woken once, for the whole run.
        tell = link.note if request["holds_back"] else link.send
