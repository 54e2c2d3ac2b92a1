"""Each back end against the table in docs/sandbox.md, on files and sockets made here."""

import json
import os
import socket
import subprocess
import uuid
from pathlib import Path

import pytest
from support import ROOT, as_ordinary_user, cli_json, running

from graders.running import sandbox as sandboxes
from graders.running.events import Crashed

ISOLATING = ["bubblewrap", "landlock"]
pytestmark = pytest.mark.parametrize("level", ISOLATING)


@pytest.fixture(autouse=True)
def available(level):
    if sandboxes.choose("auto") not in ISOLATING[: ISOLATING.index(level) + 1]:
        assert not os.environ.get("CROUPIER_TEST_EVERYTHING"), f"{level} does not work here"
        pytest.skip(f"{level} does not work on this machine")


def attempt(level, statement, **options):
    source = f"import os, socket\ntry:\n    {statement}\nexcept OSError:\n    print('refused')"
    with running(source, level, **options) as program:
        run = program.play([])
    assert run.has_exited, run.ending
    return run.outputs[0].strip()


def test_reads_its_own_files_and_the_standard_library(level):
    statement = "import decimal, sqlite3, zlib; print(open('data.txt').read())"
    assert attempt(level, statement, others={"data.txt": b"mine"}) == "mine"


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


def test_cannot_read_another_submission(level):
    with running("'secret'", level) as other:
        other.play([])
        assert attempt(level, f"open('{other.host.stage}/files/main.py').read()") == "refused"


def test_sees_no_environment_variable(level, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "secret")
    assert "secret" not in attempt(level, "print(os.environ)")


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


def test_cannot_signal_the_grader(level):
    assert attempt(level, f"os.kill({os.getpid()}, 0)") == "refused"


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


def test_process_limit(level):
    source = "import os, signal\nfor _ in range(60):\n    if not os.fork():\n        signal.pause()"
    with running(source, level, processes=8) as program:
        ending = program.play([]).ending
    # Landlock's limit is loose, as the kernel counts the user's other programs too.
    assert (isinstance(ending, Crashed) and ending.error.limit == "processes") == (
        level == "bubblewrap"
    )


def test_disk_limit(level):
    source = (
        "for n in range(6):\n    with open(f'{n}', 'wb') as f:\n        f.write(bytes(900_000))"
    )
    with running(source, level, disk_mb=2) as program:
        ending = program.play([]).ending
    assert (isinstance(ending, Crashed) and ending.error.limit == "disk") == (level == "bubblewrap")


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
        assert program.sweep("f", [[]])[0].value == "dice"
