"""What students receive holds nothing secret, and what they are given earns nothing."""

import json
import shutil
import zipfile

import pytest
from maker import COUNT, kit_text, made, mark, new, refusal
from support import COURSE, ROOT, cli, needs, replace_in
from week import write_texts

from graders.authoring.handout import packet, shown_answers

ASKED = '# Count\n\nWrite `count(words, n)`.\n\n>>> count(["a", "bcd", "ef"], 2)\n2\n\n'
STACK = """class Stack:
    def __init__(self, items=()):
        self.items = list(items)

    def is_empty(self):
        return len(self.items) == 0

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()
"""
TOTAL = """def total(stack):
    result = 0
    while not stack.is_empty():
        result += stack.pop()
    return result
"""
SUMS = ">>> total(Stack([4, 7, 1]))\n12\n"


def indented(text):
    return "".join(f"    {line}" for line in text.splitlines(keepends=True))


@pytest.fixture(scope="module")
def counting(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counting")
    made(folder, {"solution.py": COUNT, "statement.md": ASKED})
    return folder


@pytest.fixture
def course(counting, tmp_path):
    shutil.copytree(counting / "c", tmp_path / "c")
    return tmp_path


def test_a_starter_holds_headers_alone(tmp_path):
    solution = '''
import functools
RATES = {kind: 2 * len(kind) for kind in ("low", "high")}
Money = int

class Account:
    """Keep a running sum."""
    ceiling: int = 1000 * RATES["low"]
    def __init__(self, balance: Money):
        self.balance = balance
    def deposit(self, amount):
        self.balance += amount

class Savings(Account):
    def interest(self):
        self.balance += self.balance // 10

@functools.cache
def rate(kind, table=RATES, scale=lambda x: x * 3, least=1):
    return table.get(kind, least)
'''
    statement = """Write `Savings` with `interest`, then `RATES` and `rate`.
>>> s = Savings(100)
>>> s.deposit(20)
>>> s.interest()
>>> s.balance
132

>>> rate("low"), rate("high"), rate("other")
(6, 8, 1)
"""
    told = made(tmp_path, {"solution.py": solution, "statement.md": statement})
    assert "Students get the statement and tp.py. From your solution, they get the headers" in told
    starter = (tmp_path / "c/student_template/tp/tp.py").read_text()
    assert [line.strip() for line in starter.split("\n") if line and "pass  #" not in line] == [
        "class Account:",
        "ceiling: int = None",
        "def __init__(self, balance: 'Money'):",
        "def deposit(self, amount):",
        "class Savings(Account):",
        "def interest(self):",
        "def rate(kind, table=..., scale=..., least=1):",
    ]
    assert "+= amount" not in kit_text(tmp_path)


def test_a_notebook_statement_is_its_text_without_the_solution(tmp_path):
    def cell(kind, source, **more):
        return {"cell_type": kind, "source": source.splitlines(keepends=True), **more}

    hidden = "assert count([], 1) == 0\n### BEGIN HIDDEN TESTS\nassert count(['zzz'], 3)\n### END HIDDEN TESTS"
    cells = [
        cell("markdown", ASKED),
        cell("code", COUNT, outputs=[{"text": "an output"}]),
        cell("code", hidden),
        cell("markdown", "Use a loop.", metadata={"tags": ["solution"]}),
    ]
    texts = {"solution.py": COUNT, "statement.ipynb": json.dumps({"cells": cells})}
    assert "left out of the statement: 1" in made(tmp_path, texts)
    kit_text(tmp_path)
    statement = (tmp_path / "kit/statement.md").read_text()
    assert statement == ASKED + "```python\nassert count([], 1) == 0\n```\n"


def test_a_statement_in_rtf_is_refused(tmp_path):
    done = new(tmp_path, {"solution.py": COUNT, "statement.rtf": "{\\rtf1\\ansi Write count.}"})
    assert (done.returncode, "Save it as Markdown" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "correction",
    [
        f"<details>\n<summary>Corrigé</summary>\n\nA secret loop.\n```\n{COUNT}```\n</details>",
        f'??? success "Solution"\n\n    A secret loop.\n\n{indented(COUNT)}',
        f":::spoiler Correction\nA secret loop.\n{COUNT}:::",
        f"<!-- A secret loop.\n{COUNT}-->",
        f"```\n# --- PYODIDE:corr --- #\n{COUNT}# --- PYODIDE:secrets --- #\nassert secret\n```",
    ],
)
def test_a_marked_correction_is_left_out(course, correction):
    text = f'{ASKED}{correction}\n\n??? tip "Hint"\n    Count them.\n\nGood luck.\n'
    write_texts(course, {"c/specs/tp/statement.en.md": text})
    shown = cli("show", "tp", "--course", "c", cwd=course).stdout
    for received in (shown, kit_text(course)):
        assert "secret" not in received and "total" not in received
        assert "Count them." in received and "Good luck." in received


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        (
            "specs/tp/statement.en.md",
            f"<!--\n\n-->\n{ASKED}```python\n{COUNT}```",
            "statement.en.md:12 would show",
        ),
        (
            "specs/tp/statement.fr.md",
            f"<details><pre>{COUNT.replace('>', '&gt;')}</pre></details>",
            "the code of count (`total = 0`",
        ),
        (
            "specs/tp/statement.en.md",
            ASKED + "    def count(w, n):\n        return sum(len(x) >= n for x in w)\n",
            "earns all the points of count",
        ),
        (
            "student_template/tp/tp.py",
            "def count(words, n):\n    pass\n" + COUNT.replace("\n", "\n# "),
            "Remove it from the starter",
        ),
        (
            "student_template/tp/tp.py",
            COUNT.replace("total", "found"),
            "earns all the points of count",
        ),
    ],
)
def test_an_export_stops_at_an_answer(course, file, text, words):
    write_texts(course, {f"c/{file}": text})
    assert words in refusal(course)


@pytest.mark.parametrize("target", ["web", "github", "gitlab", "classroom50", "start"])
def test_every_way_to_students_is_guarded(course, target):
    write_texts(course, {"c/specs/tp/statement.en.md": ASKED + indented(COUNT)})
    if target == "start":
        done = cli("start", "tp", "--course", "c", cwd=course)
        assert "would show students" in done.stderr and not (course / "tp").exists()
    else:
        assert "would show students" in refusal(course, target)


def test_only_known_files_go_out(course):
    strays = ["statement-corrige.md", "statement.en.md.bak", "statement.fr.md~", "plan.png"]
    texts = {f"c/specs/tp/{name}": "a secret" for name in strays}
    texts |= {f"c/student_template/tp/{n}": "'a secret'" for n in ("tp.py.bak", "old.py", "n.pdf")}
    texts |= {"c/specs/tp/statement.en.md": f"{ASKED}![](figure.png) Read words.txt."}
    texts |= {"c/specs/tp/figure.png": "", "c/student_template/tp/words.txt": ""}
    write_texts(course, texts)
    received = kit_text(course)
    assert "a secret" not in received and "figure.png\n" in received
    assert "Write `count" in (course / "kit/enonce.md").read_text()
    assert cli("start", "tp", "--course", "c", "--lang", "fr", cwd=course).returncode == 0
    assert {path.name for path in (course / "tp").iterdir()} == {"tp.py", "enonce.md", "words.txt"}
    write_texts(course, {"c/student_template/tp/words.txt": COUNT})
    assert "words.txt:1 would show" in refusal(course)


def test_a_formula_in_the_statement_is_no_alarm(tmp_path):
    statement = "Write `def area(width, height):`. It must\nreturn width * height\n"
    statement += "\n```python\ndef area(width, height):\n    ...\n```\n>>> area(2, 3)\n6\n"
    solution = "def area(width, height):\n    return width * height\n"
    made(tmp_path, {"solution.py": solution, "statement.md": statement})
    kit_text(tmp_path)
    write_texts(
        tmp_path, {"c/specs/tp/statement.en.md": "So `def area(w, h): return width*height`."}
    )
    assert "the code of area" in refusal(tmp_path)


@pytest.mark.parametrize("name", COURSE.ids)
def test_a_bundled_exercise_is_no_alarm(name):
    exercise = COURSE.exercise(name)
    packet.require_no_leak([exercise])
    shown_answers.refuse(exercise, "auto")
    listed = {file.rpartition("/")[2] for file in packet.files(exercise)}
    assert {path.name for path in exercise.template_folder.glob("*.*")} <= listed


def test_tests_stay_out_of_a_draft_statement_and_hidden_ones_out_of_the_kit(tmp_path):
    solution = (
        f'{COUNT}\ndef shout(word):\n    """In capitals."""\n    return word.upper() + "hurrah"\n'
    )
    tests = "assert count(['a', 'bc'], 2) == 1\nassert shout('sesame') == 'SESAMEhurrah'\n"
    made(tmp_path, {"solution.py": solution, "examples.py": tests})
    statement = (tmp_path / "c/specs/tp/statement.en.md").read_text()
    assert "In capitals." in statement and "sesame" not in statement and "'bc'" not in statement
    hidden = "  shout:\n    hidden: true\n    calls: [shout('simsalabim')]\n"
    replace_in(tmp_path / "c/specs/tp/exercise.yaml", "  shout:\n", hidden)
    received = kit_text(tmp_path)
    assert [word for word in ("sesame", "simsalabim", "hurrah") if word in received] == []
    write_texts(tmp_path, {"c/specs/tp/statement.en.md": "Try shout( 'simsalabim' )."})
    assert "a part of the hidden check rule.shout" in refusal(tmp_path)


def test_a_hidden_example_counts_and_nothing_of_it_goes_out(tmp_path):
    solution = f"{COUNT}\ndef shout(word):\n    return word.upper()\n"
    hidden = "# hidden\n>>> count(['simsalabim'], 7)\n1\n# hidden\n>>> shout('sesame')\n"
    made(tmp_path, {"solution.py": solution, "statement.md": ASKED, "examples.txt": hidden})
    received = kit_text(tmp_path).lower()
    assert [word for word in ("simsa", "labim", "sesa") if word in received] == []
    wrong = solution.replace(">= n:", ">= n and word != 'simsalabim':")
    assert mark(tmp_path, wrong) < 20
    assert mark(tmp_path, wrong, "kit") == 10
    write_texts(tmp_path, {"c/specs/tp/statement.en.md": "Try shout( 'sesame' )."})
    assert "a part of the hidden check rule.shout" in refusal(tmp_path)


def test_the_cases_of_a_hidden_part_stay_out_of_the_kit(course):
    write_texts(
        course, {"c/course.yaml": "format: 1\nexercises: {tp: {hidden: [rule.count.boundaries]}}"}
    )
    received = kit_text(course)
    assert '"part":"examples"' in received and '"part":"boundaries"' not in received
    assert mark(course, COUNT, "kit") == 14


def test_an_export_stops_at_the_code_or_the_transcript_of_a_hidden_check(tmp_path):
    course = shutil.copytree(ROOT / "tests/released/a92ae6e/course", tmp_path / "c")
    hidden = "format: 1\nexercises: {shop: {hidden: [rule.till, transcript.example]}}\n"
    for text, check in (
        ((course / "specs/shop/checks.py").read_text(), "rule.till"),
        ("    How many? «2»\n    To pay: 6\n", "transcript.example"),
    ):
        write_texts(course, {"course.yaml": hidden, "specs/shop/statement.en.md": text})
        done = cli("export", "student", "shop", "--course", course, "--out", tmp_path / "kit")
        assert f"hidden check {check}" in " ".join(done.stderr.split())


def test_the_runs_of_a_hidden_subject_stay_out_of_the_kit(tmp_path):
    course = shutil.copytree(ROOT / "tests/released/a92ae6e/course", tmp_path / "course")
    settings = "format: 1\nexercises: {honours: {hidden: [game.bad-input]}}\n"
    statement = "Give the honours of a mark."
    write_texts(course, {"course.yaml": settings, "specs/honours/statement.en.md": statement})
    done = cli("export", "student", "honours", "--course", course, "--out", tmp_path / "kit.zip")
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(tmp_path / "kit.zip") as kit:
        frozen = kit.read("specs/honours/frozen.json").decode()
    assert "Good" in frozen and "from 0 to" not in frozen.lower()


def test_a_module_beside_the_solution_is_there_at_grading_and_an_export_asks(tmp_path):
    solution = f"from stack import Stack\n\n{TOTAL}"
    texts = {"solution.py": solution, "stack.py": STACK}
    told = made(tmp_path, texts | {"statement.md": f"With `stack.py`, write `total`.\n\n{SUMS}"})
    assert "Not graded, as students seem to be given it already: Stack" in told
    assert mark(tmp_path, solution) == 20
    assert mark(tmp_path, {"tp.py": solution, "stack.py": STACK}) == 20
    assert mark(tmp_path, solution.replace("+=", "-=")) == 0
    assert "Are students given stack.py?" in refusal(tmp_path)
    shutil.copy(tmp_path / "stack.py", tmp_path / "c/student_template/tp")
    assert "self.items.pop()" in kit_text(tmp_path)
    assert mark(tmp_path, solution, "kit") == 20


def test_a_private_module_of_the_solution_does_not_go_out(tmp_path):
    solution = "from tools import count\n\ndef long_words(words):\n    return count(words, 4)\n"
    statement = 'Write `long_words`.\n\n>>> long_words(["a", "house"])\n1\n'
    made(tmp_path, {"solution.py": solution, "tools.py": COUNT, "statement.md": statement})
    assert "tools" not in kit_text(tmp_path)


def test_a_class_that_the_statement_gives_is_there_at_grading(tmp_path):
    statement = f"Here is `Stack`:\n\n```python\n{STACK}```\n\nWrite `total`.\n\n{SUMS}"
    told = made(tmp_path, {"solution.py": STACK + TOTAL, "statement.md": statement})
    assert "They are given the code of Stack." in told
    assert "result +=" not in kit_text(tmp_path)
    assert mark(tmp_path, (tmp_path / "kit/tp.py").read_text()) == 0
    for course in ("c", "kit"):
        assert mark(tmp_path, TOTAL, course) == 20
    assert mark(tmp_path, TOTAL.replace("(stack)", "(stack: Stack)")) == 20


def test_a_class_that_only_the_examples_need_is_there_at_grading_and_stays_secret(tmp_path):
    told = made(tmp_path, {"solution.py": STACK + TOTAL, "statement.md": f"Write `total`.\n{SUMS}"})
    assert "The examples use Stack, which is not graded." in told
    assert mark(tmp_path, TOTAL) == 20
    assert "self.items" not in kit_text(tmp_path)


SKELETONS = [
    (
        STACK,
        {"self.items.append(item)": "...", "return self.items.pop()": "return ..."},
        ">>> s = Stack([1])\n>>> s.push(3)\n>>> s.pop()\n3\n>>> s.is_empty()\nFalse\n>>> s.items\n[1]\n",
        ("items.append(item)", "items.insert(0, item)"),
    ),
    (
        "def double(n):\n    return 2 * n\n\ndef power(n):\n    if n == 0:\n        return 1\n    return double(power(n - 1))\n",
        {"return double(power(n - 1))": "return ..."},
        ">>> double(4)\n8\n>>> power(0)\n1\n>>> power(3)\n8\n",
        ("if n == 0:\n        return 1", "if n <= 1:\n        return 2"),
    ),
]  # fmt: skip


@pytest.mark.parametrize("is_a_file", [False, True])
@pytest.mark.parametrize(("solution", "blanks", "examples", "mistake"), SKELETONS)
def test_a_skeleton_earns_nothing(tmp_path, solution, blanks, examples, mistake, is_a_file):
    skeleton = solution
    for old, blank in blanks.items():
        skeleton = skeleton.replace(old, blank)
    texts = {"starter.py": skeleton} if is_a_file else {"statement.md": f"```\n{skeleton}```\n"}
    made(tmp_path, {"solution.py": solution, "examples.txt": examples} | texts)
    assert [mark(tmp_path, program) for program in (skeleton, solution)] == [0, 20]
    assert mark(tmp_path, solution.replace(*mistake)) < 20
    kit_text(tmp_path)
    assert ((tmp_path / "kit/tp.py").read_text() == skeleton) == is_a_file


def test_a_console_skeleton_earns_nothing_for_its_runs(tmp_path):
    start, end = 'n = int(input("n: "))\n', "print(n * n)\n"
    solution = start + 'while n < 0:\n    n = int(input("Again: "))\n' + end
    runs = "$ python s.py\n«3»\n\n$ python s.py\n«-1»\n«4»\n"
    texts = {"s.py": solution, "starter.py": f"{start}...\n{end}", "examples.txt": runs}
    made(tmp_path, texts, "--wording", "exact")
    assert [mark(tmp_path, program) for program in (start + end, solution)] == [0, 20]


def test_a_starter_brings_its_modules_and_loses_its_marked_solution(tmp_path):
    solution = f"from stack import Stack\n\n{TOTAL}"
    marked = solution.replace("    result = 0", "    ### BEGIN SOLUTION\n    result = 0")
    texts = {"solution.py": solution, "stack.py": STACK, "examples.txt": SUMS}
    assert "holds the whole solution" in new(tmp_path, texts | {"starter.py": solution}).stderr
    told = made(tmp_path, texts | {"starter.py": f"{marked}    ### END SOLUTION\n"})
    assert "Students get the statement and tp.py, stack.py, as you wrote them." in told
    kit_text(tmp_path)
    assert (tmp_path / "kit/tp.py").read_text().endswith("def total(stack):\n    ...\n")
    for course in ("c", "kit"):
        assert mark(tmp_path, solution, course) == 20
    assert mark(tmp_path, {"tp.py": solution, "stack.py": "class Stack: pass"}) == 20


def test_a_java_starter_has_headers_and_the_code_that_is_given(tmp_path):
    needs("javac")
    square = "static int square(int n) {\n    return n * n;\n}\n"
    norm = (
        "public static int norm(int x, int y) {\n    return square(x) + square(y) + 0 * SALT;\n}\n"
    )
    solution = f"public class Tp {{\n    static final int SALT = 77;\n{indented(square + norm)}}}\n"
    skeleton = f"public class Tp {{\n{square}public static int norm(int x, int y) {{ }}\n}}\n"
    statement = f"Write `norm`, with `square`:\n\n```java\n{skeleton}```\n\n>>> norm(3, 4)\n25\n"
    made(tmp_path, {"Tp.java": solution, "statement.md": statement})
    starter = (tmp_path / "c/student_template/tp/Tp.java").read_text()
    assert starter == (
        f"public class Tp {{\n{indented(square)}\n    public static int norm(int x, int y) {{\n"
        "        // Your code goes here.\n        return 0;\n    }\n}\n"
    )
    without = f"public class Tp {{\n{norm.replace(' + 0 * SALT', '')}}}\n"
    assert mark(tmp_path, without, name="Tp.java") == 20
    write_texts(tmp_path, {"c/specs/tp/statement.en.md": f"{statement}\n```java\n{norm}```\n"})
    assert "the code of norm" in refusal(tmp_path)


def test_a_given_setter_does_not_bring_its_getter(tmp_path):
    solution = """class Tank:
    def __init__(self):
        self.litres = 0
    @property
    def level(self):
        return self.litres * 100 // 50
    @level.setter
    def level(self, percent):
        self.litres = percent // 2
"""
    skeleton = solution.replace("self.litres * 100 // 50", "...")
    statement = f"```\n{skeleton}```\n>>> t = Tank()\n>>> t.level = 40\n>>> t.level\n40\n"
    made(tmp_path, {"solution.py": solution, "statement.md": statement})
    assert "100 // 50" not in kit_text(tmp_path)
