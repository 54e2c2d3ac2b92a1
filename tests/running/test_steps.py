"""Limits by counted work."""

import subprocess
import sys

import pytest
from support import needs, running

from graders.checks.calls.requests import sweep
from graders.running import sandbox as sandboxes
from graders.running.dialogue import Run
from graders.running.steps import allowance

BEST = sandboxes.choose("auto")
FUNCTIONS = """\
def helper(n):
    for _ in range(50):
        n += 1
def endless(n):
    while n != 0:
        helper(n)
        n -= 2
def stubborn():
    while True:
        try:
            while True: pass
        except BaseException: pass
        finally: continue
def lazy():
    return max(n for n in iter(int, 1))
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def pairs(n):
    return sum(1 for a in range(n) for b in range(n))
"""


FLOODS = {
    "main.py": """
        n = int(input())
        while n: print("encore et encore")
        for _ in range(10_000): print("une ligne")
    """,
    "Main.java": """
        class Main { public static void main(String[] a) {
            int n = new java.util.Scanner(System.in).nextInt();
            while (n > 0) System.out.print("encore et encore\\n");
            for (int i = 0; i < 10_000; i++) System.out.println("une ligne");
        } }
    """,
}


def test_an_endless_function_is_stopped_at_its_loop_and_harms_no_other():
    with running(FUNCTIONS, BEST) as program:
        for _ in range(15):
            sound, stopped = sweep(program, "endless", [[4], [3], [2]], [5000] * 3)
            assert (sound.error, sound.steps) == (None, 105)
            assert (stopped.error.kind, stopped.error.places[-1].line) == ("steps", 5)
        for name, line in (("stubborn", 11), ("lazy", 15)):
            error = sweep(program, name, [[]], [5000])[0].error
            assert (error.kind, error.places[-1].line) == ("steps", line)
        assert not program.has_hung
        assert not sweep(program, "fib", [[25]], [allowance(25)])[0].error
        assert not sweep(program, "pairs", [[1200]], [allowance(1200)])[0].error


def test_a_loop_known_to_be_endless_is_stopped_sooner():
    with running(FUNCTIONS, BEST) as program:
        first, second = (sweep(program, "endless", [[1]], [allowance(1)])[0] for _ in range(2))
    assert first.steps > 10 * second.steps
    assert first.error == second.error


@pytest.mark.parametrize(
    "body",
    [
        "for i in range(n): pass",
        "return sum(1 for _ in range(n))",
        "while n > 0: n -= 1",
        "i = 0\n  while True:\n    i = i + 1\n    if i >= n: break",
        "return n < 2 or f(n // 2) and f(n // 2)",
        "while not (n <= 0 or n is None):\n    if n % 9:\n      n -= 1\n      continue\n    n -= 1",
        "t = [0] * n\n  for i in range(len(t)): t.append(i)",
    ],
)
def test_a_loop_that_plainly_ends_may_go_past_its_allowance(body):
    with running(f"def f(n):\n  {body}", BEST) as program:
        (slow,) = sweep(program, "f", [[1_500_000]], [allowance(1)])
        assert (slow.error, slow.steps > allowance(1)) == (None, True)
        assert sweep(program, "f", [[1_500_000]], [5000])[0].error.kind == "steps"


@pytest.mark.parametrize(
    ("loop", "most"),
    [
        ("while n < 5: text = str(n)", 20_000),
        ("while n < len([0] * 5): [].append([1, 2][n])", 20_000),
        ("while n < 5: n -= 1", 1_100_000),
        ("while n < 5 or f: n += 1", 1_100_000),
        ("while n < 5:\n    if n == 3: continue\n    n += 1", 1_100_000),
        ("for x in t: t.append(x)", 1_100_000),
        ("while n <= len(t): t.append(n); n += 1", 1_100_000),
        ("while n:\n    for _ in range(5000): [n][0]", 1_100_000),
    ],
)
def test_other_loops_do_not(loop, most):
    with running(f"def f(n, t=[1]):\n  {loop}", BEST) as program:
        (result,) = sweep(program, "f", [[1]], [allowance(1)])
    assert (result.error.kind, result.error.places[-1].line) == ("steps", 2)
    assert result.steps < most


@pytest.mark.parametrize(
    "body",
    [
        "while len(items) < n: items.append(0)",
        "while items[0] != n: items[0] += 1",
        "while box.n != n: box.n += 1",
        "while (n := n - 1): pass",
        "while random.randrange(9 * n): pass",
        "while True: text = 'a' * n; ('x' * (n := n - 1))[0]",
        "while box.n != n: step()",
    ],
)
def test_a_loop_that_can_end_is_not_taken_for_a_stuck_one(body):
    source = f"""
        import random
        class box: n = 0
        def step(): box.n += 1
        def f(n):
            items = [0]
            try:
                {body}
            except IndexError: pass
    """
    with running(source, BEST) as program:
        (result,) = sweep(program, "f", [[30_000]])
    assert (result.error, result.steps > 11_000) == (None, True)


def test_an_endless_loop_with_slow_turns_spends_no_patience():
    source = "def f(n):\n  while n:\n    n *= 7\n  return n"
    with running(source, BEST, cpu_seconds=0.2) as program:
        for _ in range(3):
            sound, stopped = sweep(program, "f", [[0], [1]])
            assert (sound.value, stopped.error.kind, stopped.error.places[-1].line) == (
                0,
                "steps",
                2,
            )
        assert not program.has_hung


@pytest.mark.parametrize("entry", FLOODS)
def test_a_line_that_has_printed_without_end_is_stopped_sooner_and_no_other(entry):
    if entry.endswith(".java"):
        needs("javac")
    with running(FLOODS[entry], BEST, entry) as program:
        first, second, sound = (program.play([line]) for line in ("1", "2", "0"))
    assert (first.ending.limit, first.ending.places) == ("output", second.ending.places)
    assert len(first.outputs[-1]) > 200_000 > 40_000 > len(second.outputs[-1])
    assert (sound.has_exited, len(sound.outputs[-1])) == (True, 100_000)


def test_an_endless_top_level_leaves_the_definitions_below_it():
    with running("while True: pass\nt = [n for n in range(9)]\ndef f(): return t[3]", BEST) as p:
        assert sweep(p, "f", [[]])[0].value == 3


@pytest.mark.parametrize("prelude", ["", "import io;"])
def test_a_run_counts_the_same_steps_each_time(prelude):
    with running(f"{prelude}n = int(input())\nwhile n: n -= 1\nprint('done')", BEST) as program:
        assert program.run(Run(("-1",)), steps=1000).ending.limit == "steps"
        run = program.run(Run(("70",)), steps=1000)
    assert (run.steps, run.outputs) == (70, ["", "done\n"])


@pytest.mark.parametrize("limit", [10**5, 10**7])
def test_any_recursion_limit_gives_the_same_outcome(limit):
    source = f"""
        import sys
        sys.setrecursionlimit({limit})
        def endless(n): return endless(n)
        def deep(n): return n and 1 + deep(n - 1)
        @__import__("functools").cache
        def cached(n): return cached(n + 1)
    """
    with running(source, BEST) as program:
        assert sweep(program, "cached", [[1]])[0].error.kind == "RecursionError"
        assert sweep(program, "endless", [[1]])[0].error.kind == "RecursionError"
        assert sweep(program, "deep", [[90_000]])[0].value == 90_000


def test_a_recursion_that_has_overflowed_is_stopped_sooner_and_no_other_is():
    source = """
        import sys
        sys.setrecursionlimit(10**6)
        def endless(n): return endless(n)
        def deep(n): return n and 1 + deep(n - 1)
    """
    with running(source, BEST) as program:
        first, second = (sweep(program, "endless", [[n]])[0] for n in (1, 2))
        assert (first.steps > 100_000, second.steps) == (True, 10_000)
        assert (second.error.kind, second.error.places) == ("RecursionError", first.error.places)
        assert sweep(program, "deep", [[90_000]])[0].value == 90_000


def test_counting_changes_nothing_that_a_program_can_see(tmp_path):
    source = (
        '''\
"""Module."""
import enum, sys, traceback
def f(n):
    """Text."""
    global g
    g = yield from (x for x in range(n) if x)
class A(enum.Enum):
    B = [x for x in "ab"][0]
    def m(self): "Only text."
def deep(n): return n and 1 + deep(n - 1)
for i in f(3): print(i, (lambda: 0)(), {k: v for k, v in [(1, 2)]})
else: print(__doc__, f.__doc__, list(A), A.m.__doc__, A.B.m(), deep(990), sys.getrecursionlimit())
try: (lambda n:
    1 / n)(0)
except ZeroDivisionError as e: print([f.lineno for f in traceback.extract_tb(e.__traceback__)])
print(sorted(n for n in globals() if "_" not in n), 1'''
        + " + 1" * 1500
        + ")"
    )
    for text in (source, source.replace(" + 1", "")):
        (tmp_path / "main.py").write_text(text)
        expected = subprocess.check_output([sys.executable, tmp_path / "main.py"], text=True)
        with running(text, BEST) as program:
            assert program.play([]).outputs == [expected]


def test_a_rewritten_program_runs_in_the_same_host():
    with running("import h\ndef f(): return h.n\nprint(f())", BEST, others={"h.py": b"n=1"}) as p:
        assert p.play([]).outputs == ["1\n"]
        host = p.host.pid
        p.rewrite({"h.py": b"n=2"})
        assert (p.play([]).outputs, sweep(p, "f", [[]])[0].value) == (["2\n"], 2)
        p.rewrite({"main.py": b"def f(:"})
        assert p.play([]).ending.error.kind == "SyntaxError"
        p.rewrite({})
        assert (p.play([]).outputs, sweep(p, "f", [[]])[0].value) == (["1\n"], 1)
        assert p.host.pid == host
