"""Exercises made from a solution alone, and model-labelled answers to them.

Each file of exercises/ has sections: the teacher's files, `options` for the command, `yaml` to add
to the last entry of the spec, and answers that are `right` or `wrong:` on the checks listed, `others`
standing for a function's ordinary and boundary cases alike.
"""

import re
from pathlib import Path

import pytest
from support import assert_scripts_reproduce, cli, lost, sampled
from teacher import settle

from graders import submission
from graders.course import Course

EXERCISES = sorted(Path(__file__).with_name("exercises").glob("*.txt"))


def make(sections, folder):
    for name, text in sections.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    solution = next(name for name in sections if name.endswith((".py", ".java")))
    options = sections.get("options", "").split()
    for name in sections.keys() & {"statement.md", "examples.txt"}:
        options += [f"--{Path(name).stem}", name]
    done = cli(
        "new", "tp", "--from", solution.split("/")[0], "--course", "cours", *options, cwd=folder
    )
    assert done.returncode == 0, done.stderr
    with (folder / "cours/specs/tp/exercise.yaml").open("a", encoding="utf-8") as spec:
        spec.write(sections.get("yaml", ""))
    return Course(folder / "cours").exercise("tp"), f"copy/answer{Path(solution).suffix}"


@pytest.mark.parametrize("path", sampled(EXERCISES))
def test_right_answers_pass_and_wrong_ones_fail_the_checks_named(path, tmp_path):
    parts = re.split(r"(?m)^--- (.*)\n", path.read_text(encoding="utf-8"))[1:]
    sections = list(zip(parts[::2], parts[1::2], strict=True))
    answers = [pair for pair in sections if pair[0].startswith(("right", "wrong"))]
    exercise, entry = make({n: text for n, text in sections if (n, text) not in answers}, tmp_path)
    assert exercise.spec.points == 20
    (tmp_path / "copy").mkdir()
    programs = {}
    for number, (label, answer) in enumerate(answers):
        (tmp_path / entry).write_text(answer, encoding="utf-8")
        programs[f"{number} {label}"] = submission.load(
            tmp_path / entry, Course(exercise.root), "tp"
        )[0]
    right = [name for name in programs if name.endswith("right")]
    before, after, _ = settle(exercise.root, programs, right)
    assert [before[name].score + before[name].undecided for name in right] == [20] * len(right)
    subject = f"{exercise.spec.called_names[0]}." * (len(exercise.spec.called_names) == 1)
    verdicts = []
    for name, report in after.items():
        assert not (report.undecided or report.has_error), name
        checks = (check.removeprefix(f"rule.{subject}") for check in lost(report))
        verdicts.append({re.sub("ordinary|boundaries", "others", check) for check in checks})
        assert_scripts_reproduce(report, programs[name], tmp_path)
    assert verdicts == [set(label.split()[1:]) for label, _ in answers]
