import io
import stat
import zipfile
from collections import Counter

import pytest
from support import COURSE, SUBMISSIONS, edited

from graders import submission
from graders.errors import InputError
from graders.submission.recognition import recognise

SOURCE = edited("pari").files["pari.py"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def load(tmp_path, files, exercise="pari"):
    (tmp_path / "work.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
    return submission.load(tmp_path / "work.zip", COURSE, exercise)[0]


def test_a_zip_with_the_usual_mess(tmp_path):
    inner = {
        "Mon TP/Pari.py.txt": SOURCE,
        "Mon TP/essai.py": "print(1)",
        "Mon TP/env/pyvenv.cfg": "",
        "Mon TP/env/lib/python3.12/pari.py": SOURCE + b"#",
        "__MACOSX/Mon TP/._Pari.py": "\0",
    }
    program = load(tmp_path, {"rendu/tp.zip": zipped(inner)}, exercise=None)
    assert program.entry == "Pari.py"
    assert set(program.files) == {"Pari.py", "essai.py", "jeu_de_cartes.py"}


def test_names_that_point_outside_are_never_followed(tmp_path):
    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"pari.py": SOURCE, "../up.py": "", "/abs.py": "", "a\\..\\..\\b.py": "", "C:/c.py": ""}
    assert set(load(tmp_path, files | {link: "../secret"}).files) == {"pari.py", "jeu_de_cartes.py"}


def test_links_in_a_folder_are_never_followed(tmp_path):
    (tmp_path / "secret").mkdir()
    (tmp_path / "secret/answers.py").write_text("answers")
    work = tmp_path / "work"
    work.mkdir()
    (work / "pari.py").write_bytes(b"import answers, lib.answers\n" + SOURCE)
    (work / "answers.py").symlink_to(tmp_path / "secret/answers.py")
    (work / "lib").symlink_to(tmp_path / "secret")
    for path in (work, work / "pari.py"):
        assert set(submission.load(path, COURSE, "pari")[0].files) == {
            "pari.py",
            "jeu_de_cartes.py",
        }


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (lambda: {"pari.py": "open('zeros')", "zeros": bytes(21 * 2**20)}, "too-large"),
        (lambda: {f"{n}.py": "" for n in range(501)}, "too-many-files"),
        (lambda: {"a/" * 20 + "pari.py": SOURCE}, "too-deep"),
        (lambda: {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}, "too-nested"),
        (lambda: {"pari.py": b"#" * 2**21}, "source-too-large"),
        (lambda: zipped({"pari.py": SOURCE})[:-30], "bad-zip"),
        (lambda: {"rapport.pdf": "%PDF"}, "no-program"),
        (lambda: {"pari.py": "%PDF-1.7"}, "not-code"),
        (lambda: {"v1.py": SOURCE, "v2.py": SOURCE + b"#"}, "ambiguous-entry"),
    ],
)
def test_refusals(tmp_path, files, code):
    with pytest.raises(InputError) as caught:
        load(tmp_path, files())
    assert caught.value.code == code


def test_a_file_brings_only_what_it_imports(tmp_path):
    (tmp_path / "tools").mkdir()
    for name, text in {
        "main.py": "import os, a as b\nfrom tools.cards import x",
        "a.py": "",
        "tools/cards.py": "from . import more",
        "tools/more.py": "",
        "neighbour.py": "",
    }.items():
        (tmp_path / name).write_text(text)
    files = submission.read_work(tmp_path / "main.py").files
    assert set(files) == {"main.py", "a.py", "tools/cards.py", "tools/more.py"}


def test_code_alone_never_suggests_the_wrong_exercise():
    outcomes = Counter()
    for path in (p for p in SUBMISSIONS.glob("*/*") if p.suffix != ".yaml"):
        try:
            found = recognise(submission.read_work(path).files, ["travail.py"], COURSE, "").id
        except InputError:
            found = None
        assert found in (path.parent.name, None), path
        outcomes[found is not None] += 1
    assert outcomes[True] > 8 * outcomes[False]


def test_an_untouched_starter_is_no_rival(tmp_path):
    starter = submission.starter(COURSE.exercise("pari")).files["pari.py"]
    assert load(tmp_path, {"pari.py": starter, "mon jeu.py": SOURCE}).entry == "mon jeu.py"
