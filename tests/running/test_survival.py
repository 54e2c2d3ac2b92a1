"""Whatever a program does, on either transport, its run ends in a result."""

import json
import os
import select
import sys

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from support import ROOT, cli, edited, grader, message, running, write

from graders.checks import failures
from graders.checks.calls.requests import sweep
from graders.errors import GraderError
from graders.report.words import Words
from graders.running import events
from graders.running import sandbox as sandboxes
from graders.running.console import Console
from graders.running.events import Killed
from graders.running.terminal import Line
from graders.submission import Submission
from graders.values import wire
from graders.values.equality import same
from graders.values.reprs import show

BEST = sandboxes.choose("auto")
TOKEN = """
import gc, os
link = next(o for o in gc.get_objects() if type(o).__name__ == "Link")
"""


@pytest.fixture(params=["pty", "pipes"])
def transport(request, monkeypatch):
    monkeypatch.setenv("CROUPIER_TRANSPORT", request.param)
    return request.param


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        ("x = 0\nwhile True: x += 1", "endless loop", 2),
        ("x = 1\nwhile x: x *= 999", "endless loop", 2),
        ("while True:\n  try:\n    while True: pass\n  except: pass", "endless loop", 3),
        ("import threading\nthreading.Event().wait()", "waits for something", 2),
        ("while True: print('x' * 100)", "never stops printing", 1),
        ("x = []\nwhile True: x.append(bytearray(10**7))", "more than 100 MB of memory", 2),
        ("open('f', 'wb').write(bytes(2 * 2**20))", "file of more than 1 MB", 1),
        ("def f(): f()\nf()", "keeps calling itself", 1),
        ("import os\nos.abort()", "ended abruptly", None),
    ],
)
def test_limits_are_explained_with_their_line(transport, source, words, line):
    cpu = 0.3 if "loop" in words or "waits" in words else 5
    with running(source, BEST, cpu_seconds=cpu, memory_mb=100, file_mb=1) as program:
        finding = failures.of_dialogue(program.play([]), program)
    assert words in " ".join(map(Words("en"), [finding.summary, *finding.notes]))
    assert (finding.places[-1].line if finding.places else None) == line


def test_a_loop_that_cannot_be_interrupted():
    source = "def f():\n  return 1 in iter(int, 1)\ndef g(): return 1\nprint(input(), f())"
    with running(source, BEST, cpu_seconds=0.1) as program:
        run, (call,) = program.play(["a"]), sweep(program, "f", [[]])
        assert (run.ending.limit, run.ending.places[-1].line, run.outputs) == ("cpu", 2, ["", ""])
        assert (call.error.kind, call.error.places[-1].line) == ("cpu", 2)
        assert not sweep(program, "g", [[]])[0].error


def test_time_on_the_wall_is_never_held_against_a_program(transport):
    source = "import signal\nsignal.setitimer(signal.ITIMER_REAL, 0)\nsignal.pause()"
    with running(source, BEST, wall_seconds=0.2) as program, pytest.raises(GraderError):
        program.play([])


@pytest.mark.parametrize(
    ("source", "outputs"),
    [
        ("while True:\n  try: print(int(input('?')))\n  except: pass", ["?", "7\n?"]),
        ("import sys\nsys.stdout.buffer.write(b'\\xff\\0a')\ninput()", ["\ufffda", ""]),
        ("import os\nos.closerange(0, 3)\nprint(input('?'))", ["?", "7\n"]),
        ("import io, sys\nsys.stdout = io.StringIO()\nprint(input('?'))", ["", ""]),
        ("print('\\x1b]0;title\\x07\\x1b[2Ja\\x9bb\\u202e')", ["ab\n"]),
        ("print(len(open(0).readline()), end='é')", ["", "2é"]),
        ("import sys\nsys.exit('bye')", ["bye\n"]),
    ],
)
def test_odd_streams(transport, source, outputs):
    with running(source, BEST) as program:
        run = program.play(["7"])
    assert (run.outputs, run.is_broken) == (outputs, False)


def test_long_lines_and_control_characters_arrive_whole(transport):
    with running("print(len(input()))", BEST) as program:
        assert program.play(["\x03\x04" + "x" * 100_000]).outputs[1] == "100002\n"


def test_each_run_starts_clean(transport):
    source = """
        import os, random
        print(sorted(os.listdir()), open("score").read(), random.random(), hash("a"))
        os.makedirs("a/b")
        for name in ("save", "score", "a/b/c"):
            with open(name, "w") as file:
                file.write("9")
        print(open("save").read())
    """
    with running(source, BEST, others={"score": b"0"}) as program:
        first, second = (program.play([unused]).outputs for unused in "ab")
    assert first == second
    assert first[0].startswith("['main.py', 'score'] 0")


@pytest.mark.parametrize("level", sorted({BEST, "none"}))
def test_a_killed_host_costs_one_run_at_most(level):
    source = "import os\nif input() == 'kill':\n  os.kill(os.getppid(), 9)\nprint('fine')"
    with running(source, level) as program:
        program.play(["kill"])
        assert program.play(["no"]).outputs[-1] == "fine\n"


@pytest.mark.parametrize(
    "value",
    [
        "'x' * 10**7",
        "10 ** 10**5",
        "list(range(10**6))",
        "(a := [], a.append(a))[0]",
        "float('nan')",
    ],
)
def test_huge_and_self_referring_values(value):
    with running(f"def f(): return {value}", BEST) as program:
        (result,) = sweep(program, "f", [[]])
    assert len(json.dumps(result.value)) < 100


@pytest.mark.parametrize(
    "forgery",
    [
        'link.finish("exited", called=["estUnePaire"], score=20)',
        'link.finish("replied", results=[{"value": True}] * 3000)',
        'link.finish("crashed", error={"kind": "X", "places": [{"file": "../x", "line": -1}]})',
        'os.write(link.writer, b"\\0" + link.token.encode() + b"[" * 2_000_000)',
        'while True: link.send("waiting")',
    ],
)
def test_forged_events_earn_nothing(forgery):
    report = grader("pari").grade(Submission({"a.py": (TOKEN + forgery).encode()}, "a.py"))
    assert report.score <= 0.5
    assert not report.has_error


def test_a_program_that_hangs_everywhere_gets_a_report():
    loop = "while True: pass"
    report = grader("pari").grade(
        edited("pari", ("-> bool:", f"-> bool:\n    {loop}"), ("-> None:", f"-> None:\n    {loop}"))
    )
    assert "pari.py, line" in message(report, "rule.pair")
    assert report.score == 0.5


def test_escape_codes_never_reach_the_terminal(tmp_path):
    program = edited("pari", ("montant -= mise", "raise ValueError('\\x1b[2J\\x07')  # \x1b]0;x"))
    entry = write(program, tmp_path).rename(tmp_path / "pari\x1b[5m.py")
    output = cli(entry, "--verbose", env={"FORCE_COLOR": "1"}).stdout
    assert "ValueError" in output
    assert not any(code in output for code in ("\x1b[2J", "\x07", "\x1b]", "\x1b[5m"))


class Replay:
    def __init__(self, chunks):
        self.chunks = iter(chunks)

    def read(self, timeout):
        return next(self.chunks, None)


KEYS = st.sampled_from(["object", "tuple", "set", "dict", "opaque", "type"])
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=6,
)
REPLIES = VALUES.map(lambda v: json.dumps({"event": "replied", "results": [{"value": v}]}).encode())


@seed(0)
@settings(max_examples=300, database=None, deadline=None)
@given(st.lists(st.binary() | st.sampled_from([b"\0T", b"\n"]) | REPLIES.map(b"\0T%s\n".__mod__)))
def test_arbitrary_bytes_from_a_host(chunks):
    console = Console(Replay(chunks), "T", lambda _: None)
    event = None
    while not isinstance(event, Killed | events.Stopped):
        output, event = console.read(5, 1000)
        assert len(output) <= 1000
        assert "\x1b" not in output
        for result in getattr(event, "results", ()):
            assert len(show(wire.decode(result.value))) <= 300
            assert same({1: [2]}, wire.decode(result.value)) is False


@pytest.mark.parametrize(
    "source",
    [
        "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs)",
        "import os\nos.environ['N'] = os.environ.get('N', '') + '1'\nprint(os.environ['N'])",
        "import random\nrandom._os.environ['N'] = random._os.getenv('N', '') + '1'\nprint(random._os.getenv('N'))",
        "__builtins__['n'] = __builtins__.get('n', 0) + 1\nprint(n)",
        "from random import Random as R\nR.n = hasattr(R, 'n')\nprint(R.n)",
        "from enum import Enum\nclass A(Enum): pass\nA.n = hasattr(A, 'n')\nprint(A.n)",
        "print('a')\nwhile True:\n  try: input()\n  except: print('left over')",
        "print('a')\nwhile True:\n  try: input()\n  finally: print('left over')",
        "import helper, random, time\nhelper.seen.append(1)\nprint(helper.seen, random.random(), time.time())",
    ],
)
def test_no_state_outlives_a_run(transport, source):
    with running(f"{source}\ninput()", BEST, others={"helper.py": b"seen = []"}) as program:
        assert len({program.play(inputs).outputs[0] for inputs in ([], ["a"], ["b", "c"])}) == 1


@pytest.mark.parametrize(
    ("exercise_id", "edit"), [("pari", ("return 4", "return 3")), ("zcasino", ("3 * mise", "mise"))]
)
def test_pipes_give_the_same_report(monkeypatch, exercise_id, edit):
    program = edited(exercise_id, edit)
    on_a_pty = grader(exercise_id).grade(program)
    monkeypatch.setenv("CROUPIER_TRANSPORT", "pipes")
    assert grader(exercise_id).grade(program) == on_a_pty


def test_a_terminal_is_read_without_poll_on_macos(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delattr(select, "poll")
    terminal = Line.on_a_pty()
    os.write(terminal.theirs[0], b"a")
    assert terminal.read(5) == b"a"
    os.close(terminal.theirs[0])
    terminal.close()


def test_a_host_that_is_held_back_is_waited_for():
    source = "for _ in range(3_000_000): pass\nprint('done')"
    with running(source, BEST, wall_seconds=0.02) as program:
        assert program.play([]).outputs == ["done\n"]


def test_a_bubblewrap_that_is_blocked_is_explained(tmp_path):
    blocked = tmp_path / "bwrap"
    blocked.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    blocked.chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = cli(ROOT / "reference/pari/pari.py", "--sandbox", "bubblewrap", env=path)
    assert done.returncode == 2
    assert "AppArmor" in done.stderr
    done = cli(ROOT / "reference/pari/pari.py", "--only", "rule.pair", env=path)
    assert done.returncode == 0
    assert ("AppArmor" in done.stdout) == ("landlock" in done.stdout)
