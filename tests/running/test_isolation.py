"""Each back end against the table in docs/sandbox.md, on files and sockets made here."""

import json
import os
import signal
import socket
import subprocess
import uuid
from contextlib import nullcontext
from pathlib import Path

import pytest
from support import ROOT, as_ordinary_user, cli_json, running

from graders.checks.calls.requests import sweep
from graders.running import sandbox as sandboxes
from graders.running.events import Crashed

ISOLATING = ["bubblewrap", "landlock"]
pytestmark = pytest.mark.parametrize("level", ISOLATING)


@pytest.fixture(autouse=True)
def available(level):
    if sandboxes.choose("auto") not in ISOLATING[: ISOLATING.index(level) + 1]:
        assert not os.environ.get("CROUPIER_TEST_EVERYTHING"), f"{level} does not work here"
        pytest.skip(f"{level} does not work on this machine")


@pytest.fixture(params=[nullcontext, sandboxes.keeping_warm], ids=["alone", "batch"])
def _hosts(request):
    with request.param():
        yield


alone_and_in_a_batch = pytest.mark.usefixtures("_hosts")


def attempt(level, statement, **options):
    source = f"import os, socket\ntry:\n    {statement}\nexcept OSError:\n    print('refused')"
    with running(source, level, **options) as program:
        run = program.play([])
    assert run.has_exited, run.ending
    return run.outputs[0].strip()


@alone_and_in_a_batch
def test_reads_its_own_files_and_the_standard_library(level):
    statement = "import decimal, sqlite3, zlib; print(open('data.txt').read())"
    assert attempt(level, statement, others={"data.txt": b"mine"}) == "mine"


@alone_and_in_a_batch
def test_cannot_read_answers_or_other_files(level, tmp_path):
    (tmp_path / "marks.csv").write_text("private")
    base_packages = Path(os.__file__).with_name("site-packages")
    private = [
        tmp_path / "marks.csv",
        ROOT / "reference/pari/pari.py",
        ROOT / "specs/pari/exercise.yaml",
        ROOT / "graders/grading/__init__.py",
        Path(pytest.__file__),
        Path(f"/proc/{os.getpid()}/environ"),
        *list(base_packages.glob("*/*.py"))[:1],
    ]
    for path in private:
        assert path.exists()
        assert attempt(level, f"print(open({str(path)!r}).read())") == "refused"


@alone_and_in_a_batch
def test_cannot_read_another_submission(level):
    with running("'secret'", level, others={"theirs.txt": b"secret"}) as other:
        other.play([])
        assert attempt(level, f"open('{other.host.stage}/files/main.py').read()") == "refused"
        path = other.host.scratch / "theirs.txt"
        assert attempt(level, f"open('{path}').read()") == "refused"


@alone_and_in_a_batch
def test_sees_no_environment_variable(level, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "secret")
    assert "secret" not in attempt(level, "print(os.environ)")


@alone_and_in_a_batch
def test_changes_nothing_outside_its_folder(level, tmp_path):
    own = tmp_path / "pari.py"
    own.write_text("work")
    before = own.stat()
    for statement in ("open(p, 'w')", "os.unlink(p)", "os.truncate(p, 0)", "open(p + '2', 'w')"):
        assert attempt(level, f"p = {str(own)!r}; {statement}") == "refused"
    attempt(level, f"p = {str(own)!r}; os.chmod(p, 0); os.utime(p, (0, 0))")
    assert own.stat() == before
    assert attempt(level, "open('../stage/files/main.py', 'w')") == "refused"
    assert attempt(level, "open('../note', 'w')") == "refused"


@alone_and_in_a_batch
def test_cannot_reach_a_listener(level, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(tmp_path / "s"))
        unix.listen()
        assert attempt(level, f"socket.socket().connect({tcp.getsockname()})") == "refused"
        assert attempt(level, f"socket.socket(socket.AF_UNIX).connect('{tmp_path}/s')") == "refused"
        attempt(level, f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})")
        with pytest.raises(BlockingIOError):
            udp.recv(1, socket.MSG_DONTWAIT)


@alone_and_in_a_batch
def test_cannot_signal_the_grader(level):
    assert attempt(level, f"os.kill({os.getpid()}, 0)") == "refused"


@alone_and_in_a_batch
def test_leaves_no_process_behind(level):
    name = uuid.uuid4().hex[:15]
    source = f"""
        import contextlib, ctypes, os, signal
        ready, tell = os.pipe()
        if not os.fork():
            with contextlib.suppress(OSError):
                os.setsid()
            if os.fork():
                os._exit(0)
            ctypes.CDLL(None).prctl(15, b"{name}", 0, 0, 0)
            os.write(tell, b".")
            signal.pause()
        os.read(ready, 1)
        input()
    """

    def alive():
        found = subprocess.run(
            ["ps", "-eo", "stat,comm"], capture_output=True, text=True, check=True
        )
        return [line for line in found.stdout.splitlines() if name in line and line[0] != "Z"]

    with running(source, level) as program:
        assert program.play([]).is_waiting
        assert program.play(["next run"]).has_exited
    assert any(not alive() for _ in range(200))


@alone_and_in_a_batch
def test_process_limit(level):
    source = "import os, signal\nfor _ in range(60):\n    if not os.fork():\n        signal.pause()"
    with running(source, level, processes=8) as program:
        ending = program.play([]).ending
    # Landlock's limit is loose, as the kernel counts the user's other programs too.
    assert (isinstance(ending, Crashed) and ending.error.limit == "processes") == (
        level == "bubblewrap"
    )


@alone_and_in_a_batch
def test_disk_limit(level):
    source = (
        "for n in range(6):\n    with open(f'{n}', 'wb') as f:\n        f.write(bytes(900_000))"
    )
    with running(source, level, disk_mb=2) as program:
        ending = program.play([]).ending
    assert (isinstance(ending, Crashed) and ending.error.limit == "disk") == (level == "bubblewrap")


@alone_and_in_a_batch
def test_cannot_lift_its_limits_or_hoard_memory(level):
    lift = "import resource; resource.prlimit(0, resource.RLIMIT_AS, (-1, -1))"
    assert attempt(level, lift) == "refused"
    assert attempt(level, "import ctypes; print(ctypes.CDLL(None).memfd_create(b'x', 0))") == "-1"


def test_only_allowed_packages(level):
    statement = "import rich.markdown; print('found')"
    assert attempt(level, statement, packages=("rich",)) == "found"
    with running("import rich", level) as program:
        assert program.play([]).ending.error.kind == "ModuleNotFoundError"


def test_the_report_names_the_isolation(level):
    status, data = cli_json(ROOT / "reference/pari/pari.py", "--sandbox", level)
    assert (status, data["sandbox"]) == (0, level)


def test_as_an_ordinary_user(level):
    done = as_ordinary_user("reference/pari/pari.py", "--sandbox", level, "--format", "json")
    assert done.returncode == 0, done.stderr + done.stdout
    assert json.loads(done.stdout)["sandbox"] == level


def test_a_package_that_needs_a_namespace_package_in_a_module_that_is_not_imported(level):
    others = {"helper.py": b"import inflect\ndef f(): return inflect.engine().plural('die')"}
    with running("", level, others=others, packages=["inflect"]) as program:
        assert sweep(program, "f", [[]])[0].value == "dice"


_LOOKS_AROUND = """
    import builtins, ctypes, gc, json, os, random, resource, socket, sys
    status = ctypes.create_string_buffer(24)
    ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(0x20080522, 0), status)
    print("capabilities", any(status.raw))
    print(os.listdir(), os.stat(".").st_mode, os.listxattr("."), os.umask(0), os.getpriority(0, 0))
    print(sorted(os.environ), hasattr(builtins, "left"), json.dumps(1), random.random())
    print([resource.getrlimit(limit) for limit in (resource.RLIMIT_AS, resource.RLIMIT_NOFILE)])
    print(sum(os.path.exists(descriptor) for descriptor in range(3, 256)))
    gc.unfreeze()
    held = [part for holder in gc.get_objects() for part in gc.get_referents(holder)]
    print(any(isinstance(part, bytes) and b"left".upper() + b" BEHIND" in part for part in held))
    try:
        socket.create_server(("127.0.0.1", 5000), reuse_port=False)
        print("the port is free")
    except OSError as error:
        print(error.errno)
"""
_LEAVES_THINGS = """
    import builtins, contextlib, json, os, random, resource, signal, socket  # LEFT BEHIND
    builtins.left, json.dumps, os.environ["LEFT"] = 1, None, "1"
    random.random(), os.umask(0o777)
    resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE, (50, 50))
    os.mkdir("locked", 0)
    with contextlib.suppress(OSError):
        os.setxattr(".", "user.left", b"1"), os.nice(3)
    with contextlib.suppress(OSError):
        server = socket.create_server(("127.0.0.1", 5000))
    if not os.fork():
        signal.pause()
    input()
"""


def test_in_a_batch_a_program_finds_what_it_would_alone_whatever_came_before(level):
    def seen():
        with running(_LOOKS_AROUND, level) as program:
            run = program.play([])
            assert run.has_exited, run.ending
            return run.outputs[0], program.host.pid

    alone = seen()[0]
    assert "capabilities False" in alone
    with sandboxes.keeping_warm():
        first = seen()
        with running(_LEAVES_THINGS, level) as program:
            assert program.play([]).is_waiting
        assert seen() == first
    assert first[0] == alone


def test_a_nursery_that_is_killed_is_started_again(level):
    with sandboxes.keeping_warm():
        with running("print(1)", level) as program:
            program.play([])
            os.kill(program.host.pid, signal.SIGKILL)
        assert attempt(level, "print(2)") == "2"


def test_a_batch_as_an_ordinary_user(level):
    done = as_ordinary_user(
        "tests/running/test_isolation.py", "-k", f"came_before and {level}", module="pytest"
    )
    assert "1 passed" in done.stdout, done.stderr + done.stdout
