"""A slow program is spared most generated inputs, but none that the teacher has allowed."""

from maker import made, mark
from support import cli_json

SOLUTION = """def fib(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a
"""
NAIVE = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
EXAMPLES = "".join(f">>> fib({n})\n{f}\n" for n, f in ((0, 0), (1, 1), (10, 55), (20, 6765)))


def test_a_slow_program_meets_every_allowed_input(tmp_path):
    made(tmp_path, {"solution.py": SOLUTION, "examples.txt": EXAMPLES})
    allowed = "".join(f"- {{about: fib, input: fib({n}), answer: 'yes'}}\n" for n in range(24, 30))
    (tmp_path / "c/specs/tp/answers.yaml").write_text(f"format: 1\nanswers:\n{allowed}")
    assert mark(tmp_path, NAIVE) == 20
    wrong_at_the_last = NAIVE.replace("return n if", "return 0 if n == 29 else n if")
    (tmp_path / "tp.py").write_text(wrong_at_the_last)
    status, report = cli_json("tp.py", "--course", "c", cwd=tmp_path)
    assert status == 1 and report["score"] < 20
