"""How a Java host is started. This imports little, so that one can start before the rest loads."""

import shutil
import sys
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from graders.errors import GraderError, InputError
from graders.languages.java import jdk
from graders.limits import Limits
from graders.running.sandbox import confine
from graders.running.sandbox.cell import Cell, fixed_environment, homes_in
from graders.running.terminal import Pipes, kill

Started = tuple["TemporaryDirectory[str]", Pipes]
"""A host's folder, and the JVM that waits there for a program."""
_THREADS = 24
_ahead: dict[Hashable, Started] = {}


def start(root: Path, sandbox: str, limits: Limits, hidden: list[Path]) -> Pipes:
    """`root` holds the folders `stage`, which it reads, and `work`."""
    found, scratch = jdk.find(), root / "work"
    built = jdk.built_host(found)
    command = [found.tool("java"), *jdk.FLAGS, f"-Xmx{limits.memory_mb}m", "-Xms64m"]
    command += [f"-XX:SharedArchiveFile={built / 'host.jsa'}"]
    command += [f"-Djava.io.tmpdir={scratch}", f"-Duser.home={scratch}"]
    command += ["-cp", str(built / "host.jar"), "_croupier.Host"]
    launch = confine(sandbox, command, _cell(root, limits, hidden))
    # The launcher would find its libraries through /proc, which the sandbox hides.
    env = homes_in(scratch) | fixed_environment() | {"LD_LIBRARY_PATH": str(found.home / "lib")}
    return Pipes(launch.command, env, launch.prepare, scratch)


@contextmanager
def starting_ahead(sandbox: str) -> Iterator[None]:
    """Starts the JVM that most exercises need. If it is not the right one, it stays unused."""
    if sandbox in ("auto", "bubblewrap") and sys.platform == "linux" and shutil.which("bwrap"):
        # Whatever fails will fail again, where it can be told.
        with suppress(InputError, GraderError, OSError):
            folder = TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True)
            root = Path(folder.name).resolve()
            for name in ("stage", "work"):
                (root / name).mkdir()
            (root / "stage").chmod(0o755)
            terms: tuple[str, Limits, list[Path]] = "bubblewrap", Limits(), []
            _ahead[_key(*terms)] = folder, start(root, *terms)
    try:
        yield
    finally:
        while _ahead:
            folder, pipes = _ahead.popitem()[1]
            kill(pipes.process)
            pipes.close()
            folder.cleanup()


def take_over(sandbox: str, limits: Limits, hidden: list[Path]) -> Started | None:
    """The one that was started ahead, if it is confined just as it would be now."""
    return _ahead.pop(_key(sandbox, limits, hidden), None) if _ahead else None


def _key(sandbox: str, limits: Limits, hidden: list[Path]) -> Hashable:
    return sandbox, limits, _cell(Path("/nowhere"), limits, hidden).view()


def _cell(root: Path, limits: Limits, hidden: list[Path]) -> Cell:
    found = jdk.find()
    return Cell(
        readable=[*found.readable(), jdk.built_host(found), root / "stage"],
        hidden=hidden,
        scratch=root / "work",
        limits=limits,
        runtime_threads=_THREADS,
    )
