"""Whole runs and counted steps, in Java."""

import shutil

import pytest
from support import needs, running

from graders.checks import failures
from graders.checks.calls.requests import sweep
from graders.languages.java import jdk
from graders.running import sandbox as sandboxes
from graders.running.dialogue import END_OF_INPUT, Run

SOURCE = """\
import static java.lang.Math.*;
import java.nio.file.*;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
public class M {
    static int helper(int n) { for (int i = 0; i < 50; i++) n++; return n; }
    static int endless(int n) {
        while (n != 0) // n goes past 0
        {
            helper(n);
            n -= 2;
        }
        return n;
    }
    static int stubborn() { for (;;) try { do; while (true); } catch (Throwable t) { } }
    static int fib(int n) { if (n < 2) return n; else return fib(n - 1) + fib(n - 2); }
    static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
    static int roll(String way) {
        ThreadLocalRandom local = ThreadLocalRandom.current();
        switch (way) {
            case "a": return new Random().nextInt(6) + 1;
            case "b": return new java.util.Random(42).nextInt(1, 7);
            case "c": return (int) (Math.random() * 6) + 1;
            case "d": return (int) (random() * 6) + 1;
            case "e": return local.nextInt(1, 7);
            case "f": SecureRandom secure = new SecureRandom(); return secure.nextInt(6) + 1;
            default: return new Random().ints(1, 1, 7).sum();
        }
    }
    public static void main(String[] a) throws Exception {
        int croupier = 3;
        Scanner keyboard = new Scanner(System.in);
        switch (a[0]) {
            case "roll" -> { for (int i = 0; i < 7; i++) System.out.print(roll(a[1])); }
            case "deal" -> {
                List<Integer> deck = new ArrayList<>(List.of(1, 2, 3, 4));
                Collections.shuffle(deck);
                System.out.print(deck);
            }
            case "copy" -> {
                Files.writeString(Path.of("out"), Files.readString(Path.of(a[1])) + "!");
                Files.delete(Path.of(a[1]));
                System.exit(croupier);
            }
            case "echo" -> { while (keyboard.hasNextLine()) System.out.print(keyboard.nextLine()); }
            case "insist" -> { while (System.in.read() != 'x'); }
            case "hang" -> endless(1);
            default -> System.out.print(java.time.LocalDate.now() + " " + new Date().getTime());
        }
    }
}
"""


@pytest.fixture(scope="module")
def program():
    needs("javac")
    with running(SOURCE, sandboxes.choose("auto"), "M.java") as shared:
        yield shared


def test_arguments_files_and_status(program):
    run = program.run(Run(arguments=("copy", "d/in"), files={"d/in": "é".encode()}))
    assert (run.status, run.written, run.removed) == (3, {"out": "é!".encode()}, ["d/in"])
    run = program.run(Run(arguments=("copy", "out")))
    assert (run.status, run.ending.error.kind) == (1, "NoSuchFileException")


def test_the_end_of_the_input(program):
    run = program.run(Run(("a", "b", END_OF_INPUT), ("echo",)))
    assert (run.outputs, run.status) == (["", "a", "b", ""], 0)
    assert program.run(Run((END_OF_INPUT,), ("insist",))).ending.limit == "eof"


@pytest.mark.parametrize("way", "abcdefg")
def test_every_way_to_roll_a_die_agrees_with_python(program, way):
    run = program.run(Run(arguments=("roll", way), draws=(0, 0.4, 1 - 2**-53)))
    assert run.outputs == ["1362365"]
    assert len(run.draws) == 7


def test_draws_tell_their_range_and_can_be_forced(program):
    first = program.run(Run(arguments=("roll", "e"), draws=())).draws[0]
    assert (first.size, first.low, first.high) == (6, 1, 6)
    assert program.run(Run(arguments=("deal",), draws=(0.5, 0.5, 0))).outputs == ["[3, 2, 1, 4]"]
    forced = program.converse(lambda _: None, lambda _: 3, run=Run(arguments=("roll", "a")))
    assert forced.outputs == ["4444444"]


@pytest.mark.parametrize("arguments", [("roll", "a"), ("roll", "c"), ("deal",), ("date",)])
def test_chance_and_the_clock_repeat(program, arguments):
    first, second = (program.run(Run((unused,), arguments)) for unused in "ab")
    assert (first.outputs, first.status) == (second.outputs, 0)


def test_endless_code_is_stopped_at_its_loop_in_the_same_jvm(program):
    for _ in range(2):
        sound, stopped = sweep(program, "endless", [[4], [3]], [5000] * 2)
        assert (sound.error, sound.steps) == (None, 105)
        assert (stopped.error.kind, stopped.error.places[-1].line) == ("steps", 9)
    jvm = program.host.pid
    assert sweep(program, "stubborn", [[]], [5000])[0].error.kind == "steps"
    ending = program.run(Run(arguments=("hang",))).ending
    assert (ending.limit, ending.places[-1].line) == ("steps", 9)
    assert sweep(program, "fib", [[30]])[0].value == 832040
    assert sweep(program, "fib", [[36]], [1_000_000])[0].value == 14930352
    assert sweep(program, "deep", [[50_000]])[0].value == 50_000
    assert sweep(program, "deep", [[-1]])[0].error.kind == "StackOverflowError"
    assert (program.host.pid, program.has_hung) == (jvm, False)


def test_tracing(program):
    run = program.run(Run(arguments=("deal",)), trace=True)
    assert [line for _, line in run.reached] == [32, 33, 34, 37, 38, 39]
    assert [printed.stack[-1].line for printed in run.printers] == [39]


def test_rewriting(program):
    program.rewrite({"M.java": SOURCE.replace("n < 2", "n < 9").encode()})
    assert sweep(program, "fib", [[8]])[0].value == 8
    program.rewrite({"M.java": SOURCE.replace("n < 2", "n < m").encode()})
    error = sweep(program, "fib", [[8]])[0].error
    assert (error.kind, error.places[0].line) == ("compile", 17)
    program.rewrite({})
    assert sweep(program, "fib", [[8]])[0].value == 21


def test_a_compact_source_file_runs_on_every_jdk():
    needs("javac")
    source = """\
        import module java.base;
        int total = 0;
        int twice(int n) { return 2 * n; }
        void main() {
            List<String> lines = new ArrayList<>();
            for (String line; (line = IO.readln("?")) != null; ) lines.add(line);
            IO.println(lines + " " + twice(1 / lines.size()));
        }
    """
    with running(source, entry="mon tp (1).java") as compact:
        assert compact.play(["a"]).is_waiting
        assert compact.play(["é", END_OF_INPUT]).outputs == ["?", "?", "[é] 2\n"]
        assert compact.play([END_OF_INPUT]).ending.error.places[-1].line == 7
        assert sweep(compact, "twice", [[4]])[0].value == 8


@pytest.mark.parametrize(
    ("code", "version"),
    [
        ("Object o = 1; switch (o) { case Integer i -> {} default -> {} }", 21),
        ("new ArrayList<Integer>(List.of(1)).getFirst();", 21),
        ("record P(int x) {} Object o = 1; if (o instanceof P(int x)) {}", 21),
        ("for (int _ : new int[1]) {}", 22),
    ],
)
def test_newer_java_is_named(program, code, version):
    program.rewrite({"M.java": SOURCE.replace("int croupier", f"{code} int croupier").encode()})
    run = program.run(Run(arguments=("date",)))
    if jdk.find().version >= version:
        assert run.status == 0
    else:
        finding = failures.of_dialogue(run, program)
        assert (finding.kind, finding.summary.values["needed"]) == ("unavailable", str(version))
    program.rewrite({})


def test_damage_to_the_built_host_is_noticed(tmp_path, monkeypatch):
    needs("javac")
    built = jdk.built_host(jdk.find())
    for name in ("host.jar", "host.jsa"):
        copy = shutil.copytree(built, tmp_path / built.name, dirs_exist_ok=True)
        assert jdk._is_intact(copy)
        (copy / name).write_bytes((built / name).read_bytes()[:500])
        assert not jdk._is_intact(copy)
    monkeypatch.setattr(jdk, "cache_folder", lambda: tmp_path)
    assert jdk.built_host.__wrapped__(jdk.find()) == copy
    assert (copy / name).stat().st_size > 500
