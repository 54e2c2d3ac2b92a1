import json
import re

import junitparser
import pytest
from support import ROOT, cli, edited, grader, write

from graders.messages import PLACEHOLDER, catalogue, text_of
from graders.report import html

HOSTILE = "</pre><script>window.hit=1</script><img src=x onerror=window.hit=1>\n::error::x\n##[error]x\n```\n]]>\x1b[1m\x00\ufffe"


@pytest.fixture
def hostile(tmp_path):
    edits = [
        ("return 4", f"raise ValueError({HOSTILE!r})"),
        ("Bravo !", "<script>window.hit=1</script>"),
    ]
    return write(edited("pari", *edits), tmp_path / "src")


def test_every_format_agrees_on_the_mark(hostile):
    def output(name):
        done = cli(hostile, "--format", name, env={"CLASSROOM": "nsi"})
        assert done.returncode == 1
        return done.stdout

    score = json.loads(output("json"))["score"]
    for name in ("text", "html", "markdown", "github"):
        assert f"{score} / 20" in output(name)
    gradescope = json.loads(output("gradescope"))
    assert gradescope["score"] == sum(test["score"] for test in gradescope["tests"]) == score
    assert gradescope["output_format"] == "text"
    classroom = json.loads(output("classroom50"))
    assert (classroom["score"], classroom["max-score"], classroom["classroom"]) == (
        score * 10,
        200,
        "nsi",
    )
    assert all(type(test["score"]) is int for test in classroom["tests"])
    (suite,) = junitparser.JUnitXml.fromstring(output("junit").encode())
    assert {p.name: p.value for p in suite.properties()}["score"] == str(score)
    assert suite.failures == sum(not case.is_passed for case in suite) > 0


def test_student_text_issues_no_workflow_command(hostile, tmp_path):
    summary = tmp_path / "summary.md"
    env = {"GITHUB_STEP_SUMMARY": str(summary), "GITHUB_WORKSPACE": str(tmp_path)}
    first, rest = cli(hostile.parent, "--format", "github", env=env).stdout.split("\n", 1)
    obeyed = rest.split(f"\n::{first.removeprefix('::stop-commands::')}::\n")[1].splitlines()
    line = hostile.read_text().splitlines().index(f"        raise ValueError({HOSTILE!r})") + 1
    assert obeyed[0].startswith(f"::error file=src/pari.py,line={line},title=")
    assert all(re.match(r"::(error|notice) \w+=", c) and "##[" not in c for c in obeyed)
    assert "````text" in summary.read_text(encoding="utf-8")


def test_the_page_runs_no_script_and_fits_a_phone(hostile, tmp_path, page):
    cli(hostile, "--format", "html", "--output", tmp_path / "report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate("window.hit") is None
    assert "<script>window.hit=1</script>" in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    sides = [page.locator(f".dialogue .{side}").first for side in ("expected", "obtained")]
    assert sides[0].bounding_box()["y"] < sides[1].bounding_box()["y"]
    assert sides[0].bounding_box()["width"] > 280
    page.set_viewport_size({"width": 900, "height": 700})
    assert sides[0].bounding_box()["y"] == sides[1].bounding_box()["y"]
    assert page.pdf().startswith(b"%PDF")


def test_cards_and_pictures_are_drawn(page):
    page.set_content(
        html.render(grader("pari").grade(edited("pari", (" or ecart == 12", ""))), "fr")
    )
    assert [text.split() for text in page.locator(".card").all_inner_texts()] == [
        ["A", "♥"],
        ["R", "♥"],
    ]
    edits = [('r="{f.rayon}"/>', 'r="1"/><script>window.hit=1</script>')]
    page.set_content(
        html.render(grader("dessin").grade(edited("dessin", *edits), ["rule.svg-s*"]), "en")
    )
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [
        True,
        True,
    ]
    assert page.evaluate("window.hit") is None


def test_the_two_catalogues_are_complete():
    english, french = catalogue("en"), catalogue("fr")
    assert english.keys() == french.keys()
    assert all(text_of(key, "fr") == text for key, text in french.items()), "a key is in two files"
    for key, text in english.items():
        assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(french[key])), key
    files = [p for p in (ROOT / "graders").rglob("*") if p.suffix in (".py", ".html", ".js")]
    code = "\n".join(path.read_text(encoding="utf-8") for path in files)
    sections = "|".join({key.partition(".")[0] for key in english})
    used = set(
        re.findall(rf"[\"']((?:{sections})\.(?!html|css|js|zip|py\b|java\b)[a-z-]+)[\"']", code)
    )
    used |= {f"error.{name}" for name in re.findall(r'InputError\(\s*"([a-z-]+)"', code)}
    modules = {f"{path.parent.name}.{path.stem}" for path in files}
    assert used - modules - english.keys() == set()
    # A key may be built from its last part, or from a section's name and a variable.
    built = tuple(re.findall(r'f"([a-z-]+\.[a-z-]*)\{', code))
    built += tuple(re.findall(r'"([a-z-]+\.)" ~', code))
    unused = (key for key in english.keys() - used if not key.startswith(built))
    assert [key for key in unused if f'"{key.partition(".")[2]}"' not in code] == []
