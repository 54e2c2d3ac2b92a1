"""The manual's examples are run as they are written."""

import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from support import ENGLISH, ROOT, cli, cli_json, needs

from graders.course.calls import Class, Function
from graders.course.checks import KINDS
from graders.course.model import Spec
from graders.limits import Limits

BLOCK = re.compile(r"<!-- (?:run: (\w+)|file) -->\n(?:`([^`\n]+)`\n)?```\w+\n(.*?)```", re.DOTALL)


def follow(page, folder):
    """Write each block marked as a file, and run each one marked to run. Returns the output."""
    env = os.environ | ENGLISH | {"PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"}
    output = ""
    for shell, name, text in BLOCK.findall((ROOT / "docs" / page).read_text(encoding="utf-8")):
        if name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        else:
            command = [shell, "-ec" if shell == "sh" else "-c", text]
            done = subprocess.run(
                command, cwd=folder, env=env, capture_output=True, text=True, check=False
            )
            assert done.returncode == 0, done.stdout + done.stderr
            output += done.stdout
    return output


def test_the_readme(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    example, options = ROOT / "docs/examples/second", ("--course", tmp_path)
    out = tmp_path / "results"
    output = (example / "solution.py").read_text(encoding="utf-8")
    output += (example / "class/ada/second.py").read_text(encoding="utf-8")
    output += cli("new", "second", "--from", example / "solution.py", *options).stdout
    output += cli("batch", example / "class", *options, "--exercise", "second", "--out", out).stdout
    output += cli("questions", out).stdout
    shown = readme.split("```console\n")[1].split("```")[0].splitlines()
    printed = " ".join(output.split())
    assert [n for n in shown if n[0] != "$" and " ".join(n.split()) not in printed] == []


def test_the_tutorial(tmp_path):
    output = follow("authoring.md", tmp_path)
    page = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    assert re.search(r"(?s)<!-- shows -->\n```yaml\n(.*?)```", page)[1] in output
    assert "and 0 get full marks" in output
    assert "each known mistake (1) is caught and named" in output


def test_the_console_page(tmp_path):
    output = follow("console.md", tmp_path)
    assert "Note : 14⏎" in output
    spec = (tmp_path / "cours/specs/mention/exercise.yaml").read_text(encoding="utf-8")
    page = (ROOT / "docs/console.md").read_text(encoding="utf-8")
    assert re.search(r"(?s)<!-- shows -->\n```yaml\n(.*?)```", page)[1] in spec


def test_the_spec_reference(tmp_path):
    cli("new", "essai", "--course", tmp_path / "cours")
    follow("spec-reference.md", tmp_path)
    with (tmp_path / "cours/specs/essai/exercise.yaml").open("a") as spec:
        for name in ("with_itself", "like_the_reference"):
            spec.write(f"  - {{id: bonus.{name}, title: x, points: 1, python: {name}}}\n")
    for folder, bonus in (("reference", 2), ("student_template", 0)):
        data = cli_json(f"cours/{folder}/essai", "--course", "cours", cwd=tmp_path)[1]
        assert data["bonus"] == bonus
    data = cli_json(ROOT / "reference/zcasino", "--course", "cours", cwd=tmp_path)[1]
    assert (data["score"], data["undecided"], data["bonus"]) == (19, 1, 1)


def test_the_python_example(tmp_path):
    cli("start", "pari", cwd=tmp_path)
    assert "rule.pair failed estUnePaire renvoie" in follow("commands.md", tmp_path)


def test_the_verify_workflow():
    assert subprocess.call([needs("actionlint"), ROOT / "docs/examples/verify.yml"]) == 0


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_teachers_guide(tmp_path, lang):
    shutil.copytree(ROOT / "docs/examples/second", tmp_path, dirs_exist_ok=True)
    follow(f"instructor.{lang}.md", tmp_path)
    (results,) = tmp_path.glob("*/results.json")
    assert "second_largest([" in cli("questions", results.parent).stdout
    assert re.search("Cy[,;]20", (results.parent / "gradebook.csv").read_text(encoding="utf-8"))


def test_the_example_class(tmp_path):
    (tmp_path / "overrides.yaml").write_text("format: 1\nstudents:\n  ines-roux: {mark: 4}\n")
    options = "--roster", "roster.csv", "--out", tmp_path
    assert cli("batch", "class", *options, cwd=ROOT / "docs/examples").returncode == 0
    assert "ROUX;Inès;4\n" in (tmp_path / "gradebook.csv").read_text(encoding="utf-8")


def test_every_key_is_documented_and_every_local_link_leads_somewhere():
    pages = {
        path: path.read_text(encoding="utf-8")
        for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    }
    text = "".join(pages.values())
    assert [
        key
        for shape in (Spec, *KINDS.values(), Function, Class, Limits)
        for key in shape.__struct_fields__
        if f"`{key}" not in text
    ] == []
    links = [
        (path, link) for path, page in pages.items() for link in re.findall(r"\]\(([^)#]+)", page)
    ]
    local = [(path, link) for path, link in links if not urlsplit(link).scheme]
    assert [link for path, link in local if not (path.parent / link).exists()] == []


def test_every_link_to_a_section_finds_its_heading():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for page, section in re.findall(r"\]\(([^):#]*)#([^)]+)", path.read_text(encoding="utf-8")):
            text = (path.parent / (page or path.name)).read_text(encoding="utf-8")
            headings = re.findall(r"(?m)^#+ (.*)", text.lower())
            assert section in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}, path
