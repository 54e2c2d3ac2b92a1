"""Machines unlike ours: a full disk, a Python that lacks a system call, and Windows."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
from support import ENGLISH, ROOT, cli, needs, running

from graders.running import sandbox as sandboxes
from graders.running.vigil import Vigil

SOLUTION = ROOT / "docs" / "examples" / "second" / "solution.py"


def with_a_small_disk(folder, kilobytes, *arguments):
    disk = ["--size", str(kilobytes * 1024), "--tmpfs", folder]
    return subprocess.run(
        [needs("bwrap"), "--dev-bind", "/", "/", *disk, sys.executable, *arguments],
        env=os.environ | ENGLISH,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_a_new_exercise_that_does_not_fit_blames_the_disk(tmp_path):
    command = ["new", "x", "--from", SOLUTION, "--course", tmp_path / "course"]
    done = with_a_small_disk(tmp_path, 4, "-m", "graders", *command)
    assert (done.returncode, "The disk is full" in done.stderr) == (2, True)


def test_a_full_disk_is_never_held_against_the_program_that_meets_it(tmp_path):
    script = f"""if True:
        import errno, sys, tempfile
        sys.path.insert(0, {str(ROOT / "tests")!r})
        from support import running
        tempfile.tempdir = {str(tmp_path)!r}
        with running("open('notes', 'wb').write(bytes(600_000))") as program:
            try:
                print(program.play([]).ending)
            except OSError as error:
                print(errno.errorcode[error.errno])
    """
    assert with_a_small_disk(tmp_path, 500, "-c", script).stdout == "ENOSPC\n"


def test_a_batch_needs_no_memfd(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    with sandboxes.keeping_warm(), running("print(6 * 7)", sandboxes.choose("auto")) as program:
        assert program.play([]).outputs == ["42\n"]


def test_on_windows_a_silent_host_is_judged_by_its_processor_time(monkeypatch):
    monkeypatch.setattr(psutil, "WINDOWS", True)
    idle = SimpleNamespace(
        status=lambda: psutil.STATUS_RUNNING, cpu_times=lambda: (1.0, 0.0), children=lambda **_: []
    )
    monkeypatch.setattr(psutil, "Process", lambda _: idle)
    vigil = Vigil(os.getpid(), cpu_seconds=24, period=8)
    assert [vigil.keeps_waiting(), vigil.keeps_waiting()] == [True, False]


def test_without_timers_a_program_that_waits_is_named_with_its_line(tmp_path):
    (tmp_path / "main.py").write_text("import threading\nthreading.Event().wait()")
    script = f"""if True:
        import runpy, signal
        from graders.languages.python.host import heavy, link, watchdog
        del signal.setitimer
        watchdog._MAX_STARVED_SECONDS = 0.3
        line = link.Link(0, 1, {str(tmp_path)!r})
        watchdog.Watchdog(line, heavy.Scale(print), print).allow(0.3)
        runpy.run_path({str(tmp_path / "main.py")!r})
    """
    told = json.loads(subprocess.check_output([sys.executable, "-c", script], timeout=60)[1:])
    assert (told["limit"], told["places"][-1]["line"]) == ("blocked", 2)


def test_answers_follow_the_line_ends_of_a_data_file(tmp_path):
    solution, course = tmp_path / "size.py", tmp_path / "course"
    solution.write_text(
        'def size(n):\n    ">>> size(0)\\n0"\n    return n * len(open("t.txt", "rb").read())'
    )
    (tmp_path / "t.txt").write_bytes(b"a\nb\n")
    assert cli("new", "x", "--from", solution, "--course", course).returncode == 0
    assert cli(solution, "--course", course).returncode == 0
    for copy in tmp_path.rglob("t.txt"):
        copy.write_bytes(b"a\r\nb\r\n")
    assert cli(solution, "--course", course).returncode == 0
