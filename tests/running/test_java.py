import runpy
import subprocess

import pytest
from support import ROOT, cli, cli_json, edited, grade_path, needs, running

from graders.running import sandbox as sandboxes

SOURCE = edited("pari", language="java").files["Tp2.java"].decode()


def java(body, sandbox="none", **limits):
    needs("javac")
    source = f"class M {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
    return running(source, sandbox, "M.java", **limits)


def test_both_decks_agree_on_a_thousand_seeds(tmp_path):
    seeds = [*range(-496, 500), 2**31 - 1, -(2**31), 9876543, 123456789]
    (tmp_path / "Draws.java").write_text(
        "class Draws { public static void main(String[] seeds) { for (String seed : seeds) {"
        "JeuDeCartes.initialiserJeuDeCarte(Integer.parseInt(seed));"
        "for (int i = 0; i < 5; i++) System.out.println(JeuDeCartes.pigerDeuxCartes()); } } }"
    )
    sources = [tmp_path / "Draws.java", ROOT / "student_template/pari/JeuDeCartes.java"]
    subprocess.run([needs("javac"), "-encoding", "UTF-8", "-d", tmp_path, *sources], check=True)
    theirs = subprocess.check_output(["java", "-cp", tmp_path, "Draws", *map(str, seeds)]).split()
    deck, ours = runpy.run_path(str(ROOT / "student_template/pari/jeu_de_cartes.py")), []
    for seed in seeds:
        deck["initialiserJeuDeCarte"](seed)
        ours += [deck["pigerDeuxCartes"]() for _ in range(5)]
    assert list(map(int, theirs)) == ours
    assert len(ours) == 5000


def test_a_project_as_it_really_comes(tmp_path):
    needs("javac")
    main = SOURCE.replace("Tp2", "Jeu").replace("gagne ", "gagné ")
    main = main.replace('"trefle"', "Noms.TREFLE").replace("\n", "\r\n")
    files = {
        "TP 2/src/tp/Jeu (1).java": f"package tp;{main}".encode("cp1252"),
        "TP 2/src/tp/Noms.java": 'package tp; class Noms { static String TREFLE = "trèfle"; }'.encode(
            "utf-8-sig"
        ),
        "TP 2/src/tp/JeuDeCartes.java": b"not even Java",
        "TP 2/src/tp/JeuTest.java": b"import org.junit.Test; class JeuTest { Jeu jeu; }",
        "TP 2/bin/tp/Jeu.class": b"stale",
        "TP 2/package.bluej": b"",
        "TP 2/.classpath": b"",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert grade_path(tmp_path, None).score == 20
    assert grade_path(tmp_path / "TP 2/src/tp/Jeu (1).java", None).score == 20


def test_an_exit_that_is_not_rewritten():
    with java('System.out.print("x"); Runtime r = Runtime.getRuntime(); r.exit(0);') as program:
        for unused in "ab":
            run = program.play([unused])
            assert (run.outputs, run.has_exited) == (["x"], True)


def test_a_run_that_catches_everything_is_still_ended():
    body = "while (true) try { System.out.print('?'); System.in.read(); } catch (Throwable t) { }"
    with java(body) as program:
        assert [program.play([""] * count).outputs for count in (0, 1)] == [["?"], ["?", "?"]]


def test_the_jvm_is_sandboxed_and_each_run_starts_clean(tmp_path):
    level = sandboxes.choose("auto")
    (tmp_path / "secret").write_text("x")
    body = f"""System.out.print(new java.io.File("save").createNewFile());
        try {{ new java.io.FileReader("{tmp_path}/secret").read(); }}
        catch (java.io.IOException e) {{ System.out.print(" refused"); }}"""
    with java(body, level) as program:
        for unused in "ab":
            assert program.play([unused]).outputs == ["true" + " refused" * (level != "none")]


def test_without_a_jdk(tmp_path):
    bare = {"PATH": str(tmp_path), "JAVA_HOME": ""}
    done = cli(ROOT / "reference/pari/Tp2.java", env=bare)
    assert done.returncode == 2
    assert "default-jdk-headless" in done.stderr
    assert cli(ROOT / "reference/pari/pari.py", env=bare).returncode == 0


@pytest.mark.parametrize("level", ["auto", "none"])
def test_start_in_java(tmp_path, level):
    needs("javac")
    cli("start", "pari", "--java", cwd=tmp_path)
    status, data = cli_json(tmp_path / "pari", "--sandbox", level)
    assert (status, data["language"], data["entry"], data["score"]) == (1, "java", "Tp2.java", 0.5)
