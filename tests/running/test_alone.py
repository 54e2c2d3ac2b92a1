"""A program behaves as it would alone, and the same way every time."""

import pytest
from support import needs, running

from graders.checks import failures
from graders.checks.calls.requests import sweep
from graders.report.words import Words
from graders.running import sandbox as sandboxes
from graders.running.dialogue import END_OF_INPUT, Run
from graders.running.steps import allowance

BEST = sandboxes.choose("auto")


def java(members, main=""):
    needs("javac")
    source = f"""import java.io.*; import java.util.*;
        public class M {{ {members}
            public static void main(String[] a) throws Exception {{ {main} }} }}"""
    return running(source, BEST, "M.java")


@pytest.mark.parametrize(
    ("body", "n"),
    [
        ("while n != 0: n -= 1", 2_000_000),
        ("i = 0\n  while True:\n    i += 1\n    if i == n: break", 1_500_000),
        ("k = 2**n\n  while k: k -= 1", 21),
        ("i = 0\n  while i != 1_500_000: i += n", 1),
        ("m = 1\n  while m % n or m % (n + 1): m += 1", 1300),
        ("import itertools\n  for i in itertools.count():\n    if i == n: return", 1_500_000),
    ],
)
def test_a_long_loop_that_ends_is_not_called_endless(body, n):
    with running(f"def f(n):\n  {body}", BEST) as program:
        (result,) = sweep(program, "f", [[n]], [allowance(1)])
    assert (result.error, result.steps > allowance(1)) == (None, True)


@pytest.mark.parametrize("language", ["python", "java"])
def test_a_loop_that_is_endless_on_one_input_may_be_long_on_another(language):
    if language == "java":
        program, n = java("static void f(long n) { while (n != 0) n--; }"), 50_000_000
    else:
        program, n = running("def f(n):\n  while n != 0: n -= 1", BEST), 2_000_000
    with program as loaded:
        results = [sweep(loaded, "f", [[k]], [allowance(1)])[0] for k in (n, -1, n)]
    assert [result.error and result.error.kind for result in results] == [None, "steps", None]


def test_a_loop_that_goes_round_in_circles_is_still_stopped_soon():
    with running("def f(n):\n  i = 0\n  while i != n: i = (i + 1) % 50", BEST) as program:
        (result,) = sweep(program, "f", [[300]], [allowance(1)])
    assert (result.error.kind, result.steps < 1_100_000) == ("steps", True)


PUPILS = """
    import dataclasses, enum
    class Plain:
        def __init__(self, n): self.n = n
    class Slotted:
        __slots__ = ["n"]
        def __init__(self, n): self.n = n
    class ByAddress(Plain):
        def __hash__(self): return hash(id(self))
    @dataclasses.dataclass(frozen=True)
    class Frozen: n: int
    class Mixin: pass
    class Word(Mixin, str): pass
    class Equal(Mixin):
        def __eq__(self, other): return True
    class Suit(enum.Enum): A = 1
    def order(padding):
        waste = [object() for _ in range(padding)]
        return [[p.n for p in set(map(kind, range(12)))] for kind in (Plain, Slotted, ByAddress)]
    def own():
        return [len({Frozen(1), Frozen(1)}), Word("a") in {"a"}, Equal.__hash__, Suit(1) in {Suit.A}]
"""


def test_a_set_of_objects_has_one_order_which_is_not_that_of_its_items():
    orders = []
    for paddings in ([0, 1000], [77]):
        with running(PUPILS, BEST) as program:
            orders += [r.value for r in sweep(program, "order", [[n] for n in paddings])]
            assert sweep(program, "own", [[]])[0].value == [1, True, None, True]
    assert orders[0] == orders[1] == orders[2]
    assert all(sorted(order) == [*range(12)] != order for order in orders[0])


def test_in_java_sets_of_objects_and_enums_have_one_order():
    members = """enum Day { A, B, C, D, E, F, G }
        static class P { int n; P(int n) { this.n = n; } public String toString() { return "" + n; } }"""
    main = """Set<P> set = new HashSet<>();
        for (int n = 0; n < 12; n++) set.add(new P(n));
        System.out.print(set + " " + new HashSet<>(List.of(Day.values())) + Set.of(1, 2, 3, 4, 5, 6, 7));"""
    shown = set()
    for _ in range(2):
        with java(members, main) as program:
            shown |= {program.play([line]).outputs[0] for line in "ab"}
    assert len(shown) == 1
    assert not shown.pop().startswith(str([*range(12)]))


def test_in_java_a_closed_input_stays_closed_for_the_run():
    main = """if (a.length > 0) new BufferedReader(new InputStreamReader(System.in)).close();
        try (Scanner keyboard = new Scanner(System.in)) { System.out.print(keyboard.nextInt()); }"""
    with java("", main) as program:
        closed, sound = program.run(Run(("7",), ("close",))), program.play(["7"])
        (advice,) = failures.of_dialogue(closed, program).notes
    assert (closed.ending.error.kind, sound.outputs) == ("NoSuchElementException", ["", "7"])
    assert "has been closed" in Words("en")(advice)


@pytest.mark.parametrize(("file", "status"), [("0", 1), ("0, closefd=False", 0)])
def test_in_python_too_a_closed_input_stays_closed(file, status):
    with running(f"with open({file}) as f: f.readline()\ninput()", BEST) as program:
        assert [program.play([line, line]).status for line in "ab"] == [status, status]


def test_in_java_every_module_can_be_used_and_steps_are_still_counted():
    main = "System.out.print(new java.awt.Point(3, 4).distance(0, 0)); while (a != null) {}"
    with java("", main) as program:
        run = program.play([])
    assert (run.outputs, run.ending.limit) == (["5.0"], "steps")


def test_in_java_there_is_a_console():
    main = """Console console = System.console();
        java.io.Console same = console;
        String name = console.readLine("%s? ", "Name");
        same.writer().print(name + new String(console.readPassword()));
        console.printf("%s", System.console().readLine());"""
    with java("", main) as program:
        run = program.play(["a", "b", END_OF_INPUT])
    assert (run.has_exited, run.outputs) == (True, ["Name? ", "", "ab", "null"])


@pytest.mark.parametrize(
    ("line", "hangs"),
    [("sum(range(10**15))", 0), ("9**9**9", 0), ("re.match('(a+)+$', 'a' * 50 + 'b')", 1)],
)
def test_a_program_that_hangs_everywhere_inside_c_is_waited_for_once_at_most(line, hangs):
    source = f"import re\ndef f(): {line}\ndef g(): {line}\n"
    source += f"if __name__ == '__main__':\n  input(); {line}"
    with running(source, BEST, cpu_seconds=0.2) as program:
        stops = [sweep(program, name, [[]])[0].error for name in "fg"]
        stops += [program.play([typed]).ending.failure for typed in "ab"]
    assert [(stop.kind, stop.places[-1].line) for stop in stops] == [
        ("cpu", line) for line in (2, 3, 5, 5)
    ]
    assert sum(not stop.is_foreseen for stop in stops) == hangs


def test_a_call_that_takes_its_host_down_is_the_one_that_is_named():
    source = "import itertools\ndef f(n): return n in itertools.count()"
    with running(source, BEST, cpu_seconds=0.1) as program:
        results = sweep(program, "f", [[1], [2], [-1], [3]])
    assert [result.value or result.error.kind for result in results] == [True, True, "cpu"]


def test_weighing_an_operation_changes_nothing_that_it_gives():
    source = """import math, re
        from fractions import Fraction
        def factorial(n): return n and factorial(n - 1) + 1
        def f(n):
            powers = [(-1) ** 10**18, 0**n, 2**-n > 0, Fraction(1, 2) ** n < 1, pow(3, 10**30, 7)]
            reads = [max(range(0), default=n), factorial(500), len("ab" * n), math.factorial(3)]
            return powers + reads + [re.compile("a").sub("b", string="ca")]
        def g(n): return "-" * n""".replace("\n        ", "\n")
    with running(source, BEST) as program:
        [result], [failed] = sweep(program, "f", [[200]]), sweep(program, "g", [[2.5]])
    assert result.value == [1, 0, True, True, 4, 200, 500, 400, 6, "cb"]
    assert [operand.type for operand in failed.error.operands] == ["str", "float"]


def test_what_built_ins_do_for_a_generated_call_is_counted():
    source = "TABLE = [0] * 10**6\ndef grid(n): return TABLE and len([[0] * n for _ in range(n)])"
    with running(source, BEST) as program:
        program.weight = 50_000
        results = sweep(program, "grid", [[200], [9000], [3]], go_on=["steps"])
    assert [result.value or result.error.kind for result in results] == [200, "steps", 3]


def test_beside_a_function_that_hangs_another_keeps_its_whole_time():
    source = "def f(n): return sum(range(n))\ndef g(n): return sum(range(n)) > 0"
    with running(source, BEST, cpu_seconds=1.5) as program:
        assert sweep(program, "f", [[10**15]])[0].error.kind == "cpu"
        assert [result.value for result in sweep(program, "g", [[5], [2 * 10**7]])] == [True, True]
