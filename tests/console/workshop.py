"""Makes an exercise from a solution and its examples, and grades programs on it."""

import re

from graders import submission
from graders.authoring.console import learn
from graders.authoring.material import Material, Passage
from graders.course import Course, write_files
from graders.grading import Grader
from graders.questions.sheet import Sheet, store
from graders.running.sandbox import keeping_warm
from graders.submission import Submission

MOST_QUESTIONS = 8


def make(folder, entry, files, wording="loose"):
    """`files` holds the solution, examples.txt and any data file. Returns what was learnt too."""
    source, root = folder / "source", folder / "course"
    write_files(source, {name: text.encode() for name, text in files.items()})
    head = f"format: 1\npoints: 20\nentry: {entry}\n"
    start = {
        "course.yaml": "format: 1\nlang: en\n",
        "specs/made/exercise.yaml": head,
        "specs/made/statement.en.md": "# Made\n",
        f"reference/made/{entry}": files[entry],
        f"student_template/made/{entry}": "",
    }
    write_files(root, {name: text.encode() for name, text in start.items()})
    draft = Course(root).exercise("made", draft=True)
    learnt = learn(
        Material(
            exercise=draft,
            solution=submission.reference(draft),
            passages=[Passage(source / "examples.txt", files["examples.txt"])],
            statement="",
            data_folders=[source],
            wording=wording,
            lang="en",
            progress=lambda _: None,
        )
    )
    spec = {"specs/made/exercise.yaml": (head + learnt.yaml).encode()}
    write_files(root, learnt.files | spec)
    return Course(root).exercise("made"), learnt


def program(exercise, source):
    return Submission({exercise.spec.entry: source.encode()}, exercise.spec.entry)


def read(path):
    """An exercise file: its entry, wording and files, and each answer with the checks that it loses.

    Sections start with `=== `. A file's is its name. An answer's is `title: check check`, where a
    `?` marks an undecided one, and holds a whole program or `old -> new` edits of the solution,
    in which ⏎ starts a line.
    """
    _, *parts = re.split(r"^=== (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    entry, _, wording = parts[0].partition(" ")
    files = {name.split()[0]: text for name, text in sections.items() if ":" not in name}
    answers = {}
    for heading, text in sections.items():
        if ":" in heading:
            title, checks = heading.split(": ")
            edits = [line.split(" -> ") for line in text.splitlines()]
            if all(len(edit) == 2 for edit in edits):
                text = files[entry]
                for old, new in edits:
                    assert old in text, old
                    text = text.replace(old, new.replace("⏎", "\n"), 1)
            answers[title] = text, set(checks.split()) - {"none"}
    return entry, wording or "loose", files, answers


@keeping_warm()
def settled(exercise, programs, right):
    """The reports before and after the answers, and the questions. What right programs do holds."""
    reports, asked = {}, []
    while True:
        with Grader(Course(exercise.root).exercise(exercise.id)) as grader:
            for name, one in programs.items():
                if name not in reports or any(_is_open(d) for d in reports[name].divergences):
                    reports[name] = grader.grade(one, in_class=True, shrinks=False)
            divergences = {name: report.divergences for name, report in reports.items()}
            sheet = Sheet(grader.oracle, divergences, programs.get)
        if not asked:
            before = dict(reports)
        if not sheet.questions or len(asked) > MOST_QUESTIONS:
            return before, reports, asked
        asked.append(question := sheet.questions[0])
        store(sheet.exercise, [sheet.answer(question, {*question.programs}.isdisjoint(right))])


def _is_open(divergence):
    return divergence.cases and not divergence.is_wrong


def losses(report):
    """The wording only where nothing else is lost: a wrong value often shifts some words too."""
    lost = {
        check.id.removeprefix("game.") + {"undecided": "?", "error": "!"}.get(check.status, "")
        for check in report.checks
        if check.status != "passed"
    }
    return lost - {"wording", "wording?"} or lost
