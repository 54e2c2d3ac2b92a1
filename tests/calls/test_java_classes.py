"""Java classes as they are handed in and out: several files, packages, errors, a kit."""

import ast
import re
import subprocess

import pytest
from support import cli, cli_json, needs
from teacher import graded

from graders import languages
from graders.course import write_files
from graders.questions.sheet import store
from graders.submission import Submission

LAMP = """public class Lamp extends Device {
    private int level;
    public Lamp(int level) { super("lamp"); this.level = level; }
    public void dim(int by) { level = Math.max(level - by, 0); }
    public int level() { return level; }
}"""
DEVICE = "public abstract class Device { protected Device(String kind) {} }"
TALLY = """public class Tally {
    private String letters = "";
    public void add(char letter) { letters += letter; }
    public char[] all() { return letters.toCharArray(); }
}"""
SESSION = """jshell> Device lamp = new Lamp(9);
lamp ==> Lamp@1b6d3586
jshell> for (int i = 1; i <= 3; i++) lamp.dim(i);
jshell> lamp.level()
$3 ==> 3

jshell> var tally = new Tally();
jshell> for (char c : List.of('a', 'b')) { tally.add(c); }
jshell> tally.all()
$6 ==> char[2] { 'a', 'b' }
"""
FILES = {"Lamp.java": LAMP, "Device.java": DEVICE, "Tally.java": TALLY}


@pytest.mark.parametrize(
    ("java", "python"),
    [
        ('Map<String, List<Integer>> m = new HashMap<>(); m.get("a;b")', "m = HashMap(); m.get('a;b')"),
        ("final long[][] t = new long[][] {{1L}, {}};", "t = [[1], []]"),
        ("f(new int[2], List.of(g(1), 2.5f))  // 3⏎", "f([0, 0], [g(1), 2.5])"),
        ("!a.equals((Object) b) && a != null", "not a.equals(b) and a != None"),
        ("try { s.pop(); } catch (Exception e) { }", "try: s.pop()\nexcept Exception: pass"),
        ("f({'a': [True]}, 'new Box(')", "f({'a': [True]}, 'new Box(')"),
    ],
)  # fmt: skip
def test_a_line_of_java_is_read_as_python(java, python):
    translated = languages.of("A.java").notation.as_python(java)
    assert ast.dump(ast.parse(translated)) == ast.dump(ast.parse(python))


@pytest.mark.slow
def test_classes_in_several_files_from_the_solution_to_a_kit(tmp_path):
    needs("javac")

    def written(folder, files):
        write_files(tmp_path / folder, {name: text.encode() for name, text in files.items()})
        return tmp_path / folder

    written("solution", FILES | {"session.txt": SESSION})
    options = ["--from", "solution", "--examples", "solution/session.txt", "--trust"]
    done = cli("new", "tp", *options, "--course", "course", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Passed over" not in done.stdout
    starter = [*(tmp_path / "course/student_template/tp").glob("*.java")]
    assert {path.name for path in starter} == FILES.keys()
    subprocess.run(["javac", "-d", tmp_path / "classes", *starter], check=True)
    done = cli("export", "student", "tp", "--course", "course", "--out", "kit", cwd=tmp_path)
    assert done.returncode == 0, done.stderr

    packaged = {f"src/home/{name}": f"package home; {text}" for name, text in FILES.items()}
    project = written("ada", packaged | {"src/home/Main.java": "class Main { void draft( }"})
    for path in (project, project / "src/home/Tally.java"):
        assert cli_json(path, "--course", tmp_path / "kit")[1]["score"] == 20

    broken = {"Lamp.java": LAMP.replace("= level;", "= levl;")}
    broken["Tally.java"] = TALLY.replace("public char[] all", "private char[] all")
    done = cli(written("bo", FILES | broken), "--course", tmp_path / "kit", "--verbose")
    said = " ".join(done.stdout.split())
    assert "Lamp.java, line 3" in said
    assert "declared as private char[] all(), where the exercise needs char[] all()" in said

    careless = {"Tally.java": TALLY.replace("letters += letter", "letters = letter + letters")}
    report = cli_json(written("cy", FILES | careless), "--course", tmp_path / "kit")[1]
    lost = {check["id"] for check in report["checks"] if check["status"] != "passed"}
    assert lost == {"rule.Tally.examples", "rule.Tally.add"}


@pytest.mark.slow
def test_an_overflow_is_asked_about_with_numbers_like_those_of_the_examples(tmp_path):
    needs("javac")
    source = """class Lock {
        /** >>> codes(new int[] {3, 2, 8})
            48 */
        static long codes(int[] wheels) { long n = 1; for (int w : wheels) n *= w; return n; }
    }"""
    (tmp_path / "Lock.java").write_text(source, encoding="utf-8")
    done = cli("new", "tp", "--from", "Lock.java", "--course", "course", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    narrow = {"a": Submission({"A.java": source.replace("long n", "int n").encode()}, "A.java")}
    reports, sheet = graded(tmp_path / "course", narrow)
    while sheet.questions:
        numbers = [*map(int, re.findall(r"-?\d+", sheet.questions[0].input))]
        is_allowed = len(numbers) <= 15 and all(0 < number < 10 for number in numbers)
        store(sheet.exercise, [sheet.answer(sheet.questions[0], is_allowed)])
        reports, sheet = graded(tmp_path / "course", narrow)
    assert (reports["a"].undecided, reports["a"].score < 20) == (0, True)
