"""Near copies, in classes whose programs are put together at random from a stock of statements."""

import ast
import random
import re

import pytest
from support import cli, cli_json, edited

from graders.course import write_files
from graders.similarity import Comparison, Span
from graders.similarity.common_passages import shared_passages
from graders.similarity.traits import fingerprint, lines_of

VARIABLES = ("va", "vb", "vc", "vd")
FORMS = (
    "{a} = {b} {op} {n}",
    "{a} {op}= {b} {op} {c}",
    "{a} = max({b}, {c} {op} {n})",
    "if {a} > {b} {op} {n}:\n        {c} = {a}",
    "while {a} < {n}:\n        {a} += {b}",
    "for {a} in range({b}):\n        {c} {op}= {a}",
)


def sheet(seed):
    """About 25 lines."""
    chance, text = random.Random(seed), ""
    for name in ("first", "second", "third"):
        text += f"def {name}(va, vb):\n"
        for form in chance.choices(FORMS, k=4):
            a, b, c = chance.sample(VARIABLES, 3)
            line = form.format(a=a, b=b, c=c, op=chance.choice("+-*%"), n=chance.randrange(3))
            text += f"    {line}\n"
        text += "    return va\n\n"
    return text


def disguised(text):
    tree = ast.parse(re.sub(r"\bv(\w)\b", r"my_\1", text).replace("first", "helper"))
    tree.body.reverse()
    for number, function in enumerate(tree.body):
        function.body[2:2] = ast.parse(f"unused = [{number}]\nprint('step {number}')").body
    return '"""My own work."""\n' + ast.unparse(tree).replace("\n", "  # it's (so\n\n")


def in_java(text):
    text = re.sub(r"def (\w+)\((\w+), (\w+)\):", r"} int \1(int \2, int \3) { int vc, vd;", text)
    text = re.sub(r"for (\w+) in range\((\w+)\):", r"for (int \1 = 0; \1 < \2; \1++)", text)
    text = re.sub(r"(if|while) (.*):", r"\1 (\2)", text)
    text = re.sub(r"(?m)^( +(?!if|while|for)\w.*)", r"\1;", text)
    return "class Sheet {" + text[1:] + "}}"


def compared(programs, starter=None, file="sheet.py"):
    comparison = Comparison()
    if starter:
        comparison.ignore({file: starter.encode()})
    for name, text in programs.items():
        comparison.add(name, {file: text.encode()})
    return comparison.likeness()


def flagged(found):
    return {(pair.one, pair.other) for pair in found.pairs if pair.flagged}


def printed(text, file="a.py"):
    return fingerprint(lines_of({file: text.encode()}))


@pytest.mark.parametrize("size", [2, 8, 60])
def test_a_disguised_copy_is_flagged_and_nothing_else(size):
    programs = {f"s{n}": sheet(n) for n in range(size)} | {"copy": disguised(sheet(1))}
    assert flagged(compared(programs)) == {("s1", "copy")}


def test_a_disguised_copy_in_java():
    programs = {f"s{n}": in_java(sheet(n)) for n in range(20)}
    copy = in_java("\n\n".join(sheet(1).split("\n\n")[-2::-1]) + "\n")
    copy = re.sub(r"\bv(\w)\b", r"my\1", copy).replace("return", "int spare; /* } */ return")
    programs["copy"] = re.sub(r"(?m)^        (.*)", r"{ \1 }", copy)
    assert flagged(compared(programs, file="Sheet.java")) == {("s1", "copy")}


def test_a_ring_is_flagged_whole():
    programs = {f"s{n}": sheet(n) for n in range(40)}
    programs |= {f"copy{n}": disguised(sheet(0)) for n in range(14)}
    assert {name for pair in flagged(compared(programs)) for name in pair} == {
        "s0",
        *(f"copy{n}" for n in range(14)),
    }


def test_the_starter_and_what_most_wrote_alike_are_ignored():
    given = sheet("a") + sheet("b") + sheet("c")
    assert not flagged(compared({f"s{n}": given + sheet(n) for n in range(3)}, starter=given))
    assert not flagged(compared({f"s{n}": given * (n < 20) + sheet(n) for n in range(30)}))
    untouched = compared({"a": given, "b": given}, starter=given)
    assert (untouched.pairs, untouched.same, untouched.too_short) == ([], [], ["a", "b"])


def test_short_identical_programs_are_named_but_not_flagged():
    found = compared({"a": "print(int(input()) * 2)", "b": "print(int(input())*2)", "c": sheet(0)})
    assert (flagged(found), found.same, found.too_short) == (set(), [["a", "b"]], ["a", "b"])


def test_identical_means_the_same_blocks():
    text = "for a in b:\n    c += a\n    print(f'{c} €')\n"
    assert printed(text) == printed('for x in y: z+=x; print(\n f"{z} €")  # (\n"""Done."""')
    assert printed(text) != printed(text.replace("    print", "print"))
    assert printed(text) != printed(text.replace("b:", "b"))
    assert printed(text) != printed(text.replace("€", "$"))
    assert printed(text) != printed(text.replace("c += a", "c += b"))
    java = "class A { void f(int a) { if (a > 0) { g(a); h(); } } }"
    assert printed(java, "A.java") == printed(
        java.replace("(a", "(b").replace(" a", " b"), "B.java"
    )
    assert printed(java, "A.java") != printed(java.replace("h(); }", "} h();"), "A.java")


@pytest.mark.parametrize("file", ["a.py", "A.java"])
def test_broken_code_is_read(file):
    chance = random.Random(0)
    pieces = [*"(){}[]\"'\\:;#.\n\t é", "def ", "if ", "class ", "/*", '"""', "x", "1", "return "]
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=30))
        for _, statement in lines_of({file: text.encode()}):
            assert all(statement.tokens)
            assert 1 <= statement.first <= statement.last <= text.count("\n") + 1
    broken = sheet(1).replace("first(va, vb)", "first(va, vb")
    assert flagged(compared({"a": sheet(1), "b": broken, "c": sheet(2)})) == {("a", "b")}


def test_passages_follow_moved_functions_and_leave_out_inserted_and_common_lines():
    one = "import sys\ndef f(a):\n    b = a * 2\n    return b + 1\ndef g():\n    return max(1, 2)\n"
    other = (
        "def h():\n    return max(1,\n 2)\ndef k(x):\n    y = x * 2\n    pass\n    return y + 1\n"
    )
    files = {"a.py": one.encode()}, {"b.py": other.encode()}
    assert [(p.one, p.other) for p in shared_passages(*files, [])] == [
        (Span("a.py", 2, 3), Span("b.py", 4, 5)),
        (Span("a.py", 4, 4), Span("b.py", 7, 7)),
        (Span("a.py", 5, 6), Span("b.py", 1, 3)),
    ]
    assert shared_passages(*files, compared({}, starter=one).common) == []


def test_the_command_needs_no_course(tmp_path):
    files = {f"s{n}/lab.py": sheet(n) for n in range(5)}
    files |= {"Zoé/mine.py": disguised(sheet(3)), "tiny/a.py": "print(1)", "none/a.pdf": ""}
    files |= {"java/Sheet.java": in_java(sheet(3))}
    write_files(tmp_path, {name: text.encode() for name, text in files.items()})
    status, data = cli_json("similar", tmp_path)
    assert (status, data["format"], len(data["pairs"]), data["no_program"]) == (0, 1, 28, ["none"])
    assert [pair["students"] for pair in data["pairs"] if pair["flagged"]] == [["Zoé", "s3"]]
    scores = [pair["score"] for pair in data["pairs"]]
    assert scores == sorted(scores, reverse=True)
    text = cli("similar", tmp_path, "--lang", "fr").stdout
    assert "Zoé · s3" in text
    assert "Trop courts pour se prononcer (1) : tiny" in text


def test_accents_under_an_ascii_locale(tmp_path):
    write_files(tmp_path, {f"{n}/a.py": f"{sheet(0)}print('été')".encode() for n in ("Zoé", "Noé")})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (pair,) = cli_json("similar", tmp_path, env=ascii_only)[1]["pairs"]
    assert (pair["students"], pair["identical"]) == (["Noé", "Zoé"], True)


def test_with_an_exercise_only_its_answers_are_compared(tmp_path):
    pari = edited("pari").files["pari.py"]
    files = {
        "a/tp.py": pari,
        "a/notes.py": sheet(0).encode(),
        "b/x.py": pari.replace(b"ecart", b"d"),
    }
    write_files(tmp_path, files)
    (pair,) = cli_json("similar", tmp_path, "--exercise", "pari")[1]["pairs"]
    assert (pair["score"], pair["flagged"], pair["identical"]) == (1, True, True)
    assert cli_json("similar", tmp_path / "nothing")[1]["error"]["code"] == "not-found"
