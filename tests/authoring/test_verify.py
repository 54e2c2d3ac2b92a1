import json

import jsonschema
import pytest
import yaml
from support import COURSE, ROOT, cli, needs, replace_in

import graders
from graders.authoring.sample import published_schemas, schemas
from graders.authoring.verification import verify_mutants
from graders.course import Course, write_files


@pytest.fixture
def course(tmp_path):
    assert cli("new", "essai", "--course", tmp_path).returncode == 0
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("exercise_id", COURSE.ids)
def test_bundled_exercises_verify(exercise_id):
    if COURSE.exercise(exercise_id).spec.java_entry:
        needs("javac")
    done = cli("verify", exercise_id)
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_the_worked_example_verifies_and_grades_other_wording(tmp_path):
    example = ROOT / "docs/examples/course"
    assert cli("verify", "--course", example).returncode == 0
    (tmp_path / "mine.py").write_text(
        "import secrets\nn = secrets.randbelow(100) + 1\n"
        "while (g := int(input('> '))) != n:\n    print('up' if g < n else 'down')\n"
    )
    assert cli(tmp_path / "mine.py", "--course", example).returncode == 0


def test_a_new_exercise_verifies_and_is_never_overwritten(course):
    assert cli("verify", "--course", course, "--mutants").returncode == 0
    assert cli("new", "essai", "--course", course).returncode == 2
    assert cli("new", "../up", "--course", course).returncode == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("specs/essai/transcripts.yaml", "est 12", "est 9", "rising differs"),
        ("specs/essai/mistakes.yaml", "min(a, b)", "max(b, a)", "smallest is not caught"),
    ],
)
def test_verify_says_what_does_not_hold(course, file, old, new, words):
    replace_in(course / file, old, new)
    done = cli("verify", "--course", course)
    assert (done.returncode, words in done.stdout) == (1, True)


def test_a_hole_is_shown_as_a_diff(course):
    replace_in(
        course / "reference/essai/essai.py",
        "    return max",
        "    if a > 500:\n        return a\n    return max",
    )
    done = cli("verify", "--course", course, "--mutants")
    assert done.returncode == 1
    assert "+    if a >= 500:" in done.stdout


def test_record_appends_a_transcript(course):
    assert cli("record", "essai", "--course", course, input="3\n4\n").returncode == 0
    assert cli("record", "essai", "--course", course, "--name", "half", input="3\n").returncode == 0
    transcripts = Course(course).exercise("essai").transcripts
    assert (
        transcripts["run-1"].text
        == "Premier nombre : «3»\nSecond nombre : «4»\nLe plus grand est 4\n"
    )
    assert not transcripts["half"].ends
    assert cli("verify", "--course", course).returncode == 0
    assert cli("record", "pari", input="").returncode == 2


@pytest.mark.parametrize("name", ["exercise", "transcripts", "mistakes"])
def test_the_published_schemas_are_current_and_fit_the_specs(name):
    for file, data in published_schemas().items():
        assert json.loads((ROOT / "docs/schemas" / file).read_bytes()) == json.loads(data)
    schema = json.loads(schemas()[f"{name}.json"])
    for path in ROOT.glob(f"specs/*/{name}.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_text(encoding="utf-8")), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate([{"unknown": 1}], schema)


def test_a_pattern_that_matches_nothing_is_noticed(course):
    spec = course / "specs/essai/exercise.yaml"
    replace_in(spec, "grand est", "Gránd est")
    assert cli("verify", "--course", course).returncode == 0
    replace_in(spec, "Gránd est", "petit est")
    assert "`largest` matches nothing" in cli("verify", "--course", course).stdout


def test_containers_compare_by_content_and_can_be_watched(course, tmp_path):
    replace_in(
        course / "reference/essai/essai.py",
        "premier =",
        "def ends(row):\n    return row[0], row[-1]\npremier =",
    )
    (course / "specs/essai/checks.py").write_text(
        "from graders import agree\n"
        "def content(trial):\n"
        "    agree(trial.load_both().ends([1, 2]))\n"
        "    trial.expect(trial.load().ends([1, 2]), (1, 2))\n"
        "    assert trial.load().ends([1, 2]) == [1, 2] and not trial.load().list([])\n"
        "def untouched(trial):\n"
        "    program = trial.load()\n"
        "    program.ends(row := program.list([1, 2]))\n"
        "    trial.expect(row, [1, 2], 'The list has changed.')\n"
    )
    with (course / "specs/essai/exercise.yaml").open("a") as spec:
        for name in ("content", "untouched"):
            spec.write(f"  - {{id: bonus.{name}, title: x, points: 1, python: {name}}}\n")
    (tmp_path / "mine.py").write_text(
        "import collections\ndef ends(row):\n    return collections.namedtuple('E', 'a b')(row[0], row.pop())"
    )
    content, untouched = graders.grade(tmp_path / "mine.py", course=course, only=["bonus.*"]).checks
    assert (content.status, untouched.status) == ("passed", "failed")
    assert untouched.message.startswith("The list has changed.")


def test_scripts_that_catch_the_mutants_of_a_class_are_stored(tmp_path):
    files = {
        "specs/tank/exercise.yaml": "format: 2\nclasses:\n  Tank: {arguments: [int 1..9], sequences: 1,"
        " attributes: [level], methods: {fill: [int 0..9], is_full: []}}",
        "reference/tank/tank.py": "class Tank:\n"
        "    def __init__(self, size): self.size, self.level = size, 0\n"
        "    def fill(self, more): self.level = min(self.size, self.level + more)\n"
        "    def is_full(self): return self.size - self.level < 1\n",
    }
    write_files(tmp_path, {name: text.encode() for name, text in files.items()})
    first = [*verify_mutants(Course(tmp_path).exercise("tank"), 0, "auto")]
    assert [claim.text.key for claim in first] == ["verify.found", "verify.mutants"]
    assert ">>> tank1 = Tank(" in (tmp_path / "specs/tank/found.txt").read_text()
    (again,) = verify_mutants(Course(tmp_path).exercise("tank"), 0, "auto")
    assert again.text == first[1].text
