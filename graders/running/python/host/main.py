"""The host's life: warm up once, then serve one run, or fork for each."""

import json
import os
import sys
from typing import NoReturn

from . import console_run, scratch, surroundings
from .link import Link
from .modules import Modules


def main() -> None:
    with open(sys.argv[2], encoding="utf-8") as file:
        setup = json.load(file)
    files = scratch.read_tree(setup["files"])
    surroundings.install()
    modules = Modules(setup, files)
    if sys.argv[3] == "fork":
        from .forking import serve_forks

        serve_forks(modules.restore_folder, lambda: serve_run(modules))
    else:
        modules.restore_folder()
        serve_run(modules)


def serve_run(modules: Modules) -> NoReturn:
    # Private copies: the program may close or replace the standard descriptors.
    link = Link(os.dup(0), os.dup(1), modules.scratch)
    modules.enter()
    surroundings.restart()
    request = link.receive()
    link.token = request["token"]
    link.send("started")
    if request["mode"] == "bench":
        from .bench import Bench

        Bench(link, modules, request).serve()
    if sys.platform != "win32":
        import resource

        # The kernel's backstop, for a loop inside C code, which the watchdog cannot interrupt.
        seconds = int(request["cpu"]) + 1
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
    console_run.run(link, modules, request)
