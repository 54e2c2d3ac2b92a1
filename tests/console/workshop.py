"""Makes an exercise from a solution and its examples, and grades programs on it."""

from graders import submission
from graders.authoring.console import learn
from graders.authoring.material import Material, Passage
from graders.course import Course, write_files
from graders.submission import Submission


def make(folder, entry, files, wording="loose", extra=""):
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
    spec = {"specs/made/exercise.yaml": (head + learnt.yaml + extra).encode()}
    write_files(root, learnt.files | spec)
    return Course(root).exercise("made"), learnt


def program(exercise, source):
    return Submission({exercise.spec.entry: source.encode()}, exercise.spec.entry)
