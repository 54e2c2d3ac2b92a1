import re
import tomllib
from datetime import datetime

import pytest
from support import ROOT, cli, copy_course, replace_in
from week import COURSE_FILE, write_course, write_texts

from graders import pinned
from graders.course import Course
from graders.errors import InputError


def problems(root):
    with pytest.raises(InputError) as caught:
        Course(root).exercises()
    assert caught.value.code == "invalid-spec"
    return re.findall(r"(?m)(\w+\.yaml):(\d+): (.*)$", str(caught.value))


def test_every_problem_of_every_file_at_once_in_the_courses_language(tmp_path):
    spec = """format: 1
titel: Aire
entry: absent.py
domains: {n: {min: 4, max: 3}, m: {max: beaucoup}}
checks:
  - {id: rule.a, points: dix, function: aire, arguments: [n, m]}
  - {id: rule.b, points: 10, function: air, arguments: [n, k]}
  - {id: rule.c, points: 1, transcripts: [one]}
"""
    course = write_course(tmp_path, "format: 1\nlang: fr\nexercises: {aire: {hidden: [rule.z]}}")
    texts = {"exercise": spec, "transcripts": "- id: one\n\ttext: x", "mistakes": "- id: m"}
    write_texts(course / "specs/aire", {f"{name}.yaml": text for name, text in texts.items()})
    places = [f"{file[:-5]}:{line}" for file, line, _ in problems(course)]
    expected = [f"exercise:{line}" for line in (2, 3, 4, 4, 6, 7, 7)]
    assert places == [*expected, "transcripts:2", *["mistakes:1"] * 3, "course:3"]
    done = cli("list", "--course", course)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, len(places))
    assert (
        "exercise.yaml:2: la clé `titel` est inconnue. Vouliez-vous écrire `title` ?" in done.stderr
    )


def test_the_problems_of_a_course_file(tmp_path):
    settings = """format: 1
python: 3.9
assignments:
  one:
    exercises: {air: 1, double: -1}
    due: 05/10/2026
    late: {per_day: 2}
  aire: {exercises: []}
"""
    found = problems(write_course(tmp_path, settings))
    assert [int(line) for _, line, _ in found] == [2, 5, 5, 6, 7, 8, 8]
    assert "Did you mean `per-day`?" in found[4][2]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2026-10-05", "23:59:59"),
        ("2026-10-05 8h", "08:00"),
        ("2026-10-05T18:30+02:00", "18:30+02:00"),
    ],
)
def test_a_due_date(tmp_path, written, meant):
    course = Course(write_course(tmp_path / "a", COURSE_FILE.replace("2026-10-05 18:00", written)))
    assert course.assignments["semaine3"].due == datetime.fromisoformat(f"2026-10-05 {meant}")
    packed = Course(write_texts(tmp_path / "b", course.pack(*course.ids)))
    assert packed.assignments == course.assignments


def test_a_function_that_the_solution_lacks(tmp_path):
    spec = {"specs/aire/exercise.yaml": "format: 1\nfunctions:\n  aires: {tolerance: x}\n"}
    told = [text for _, _, text in problems(write_texts(write_course(tmp_path), spec))]
    assert len(told) == 2 and "Did you mean `aire`?" in told[1]


def test_an_options_edit_must_match(tmp_path):
    spec = copy_course(tmp_path, "zcasino") / "specs/zcasino/exercise.yaml"
    replace_in(spec, "{old: return mise / 2", "{old: return mise / 7")
    ((_, _, told),) = problems(tmp_path)
    assert "does not hold `return mise / 7`" in told


def test_another_hypothesis_is_told_at_the_start(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert f"hypothesis=={pinned.HYPOTHESIS}" in project["dependencies"]
    write_texts(tmp_path, {"hypothesis/__init__.py": "", "hypothesis-6.1.0.dist-info/METADATA": ""})
    done = cli(ROOT / "reference/pari/pari.py", env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 2 and "installed: 6.1.0" in done.stderr
