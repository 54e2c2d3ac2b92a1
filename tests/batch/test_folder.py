"""A results folder remembers, and loses nothing."""

import resource
import shutil

import pytest
from classroom import WRONG_AIRE, zipped
from support import cli, replace_in
from week import AIRE

from graders.batch.folder import store
from graders.errors import InputError

LIST = "Nom\nAna Arno\nBo Brice\nCy Cole\n"


def refusal(desk, *sources, **settings):
    with pytest.raises(InputError) as caught:
        desk.grade(*sources, **settings)
    return caught.value.code


@pytest.fixture
def graded(desk):
    files = {"Ana Arno/aire.py": AIRE, "Bo Brice/aire.py": WRONG_AIRE}
    desk.put({"list.csv": LIST, "class.zip": zipped(files)})
    desk.grade("class.zip", roster="list.csv", scale=10.0, lang="fr")
    return desk


def test_late_work_is_added_even_once_the_first_archive_is_gone(graded):
    graded.put({"late.zip": zipped({"Cy Cole/aire.py": AIRE, "brice_bo/aire.py": AIRE})})
    for name in ("class.zip", "list.csv"):
        (graded.folder / name).unlink()
    assert graded.marks("late.zip") == {
        "ana-arno": (20,),
        "bo-brice": (20, "resubmitted"),
        "cy-cole": (20,),
    }
    assert graded.text("gradebook.csv") == "Nom;aire\nAna Arno;10\nBo Brice;10\nCy Cole;10\n"
    assert 'lang="fr"' in graded.text("feedback/ana-arno.html")

    graded.put({"late.zip": zipped({"brice_bo/aire.py": AIRE})})
    assert graded.marks("late.zip")["cy-cole"] == (20, "withdrawn")
    assert graded.marks(forget=["late.zip"]) == {
        "ana-arno": (20,),
        "bo-brice": (0,),
        "cy-cole": (None, "missing"),
    }
    assert [path.name for path in graded.out.glob("set-aside/feedback/*")] == ["cy-cole.html"]
    assert refusal(graded, forget=["late.zip"]) == "unknown-source"


def test_an_archive_that_is_not_named_is_not_read_again(graded):
    before = graded.snapshot()
    graded.put({"class.zip": zipped({"Ana Arno/aire.py": "# Next week's"})})
    graded.grade()
    assert graded.snapshot() == before


def test_it_opens_without_its_hidden_part_and_then_without_its_sources(graded):
    expected = {"ana-arno": (20,), "bo-brice": (0,), "cy-cole": (None, "missing")}
    graded.out = shutil.copytree(
        graded.out, graded.folder / "a/copy", ignore=shutil.ignore_patterns(".*")
    )
    assert graded.marks() == expected
    shutil.rmtree(graded.out / ".croupier-batch")
    (graded.folder / "class.zip").unlink()
    assert graded.marks() == expected | {
        "ana-arno": (20, "carried-over"),
        "bo-brice": (0, "carried-over"),
    }


def test_what_a_person_edited_or_added_is_kept(graded):
    for edition in ("first", "second"):
        graded.put({"out/marks.xlsx": edition, "out/feedback/notes.txt": "mine"})
        graded.grade()
    assert "were kept as: set-aside/marks-2.xlsx" in graded.said
    kept = ("set-aside/marks.xlsx", "set-aside/marks-2.xlsx", "feedback/notes.txt")
    assert list(map(graded.text, kept)) == ["first", "second", "mine"]
    assert (graded.out / "marks.xlsx").read_bytes().startswith(b"PK")


def test_a_refused_run_changes_nothing(graded):
    before = graded.snapshot()
    assert refusal(graded, "class.zip", exercise="double") == "other-work"
    assert refusal(graded, "absent.zip", scale=5) == "not-found"
    assert refusal(graded, column="TP9") == "no-column"
    with store.opened(graded.out):
        assert refusal(graded) == "busy"
    assert graded.snapshot() == before
    replace_in(graded.out / "batch.json", '"format": 2', '"format": 3')
    assert refusal(graded) == "bad-state"
    (graded.out / "batch.json").unlink()
    assert graded.marks("class.zip", roster="list.csv")["bo-brice"] == (0,)


def test_a_full_disk_is_named_and_the_outputs_stay_whole(graded):
    graded.decide("  ana-arno: {mark: 3}\n")
    before = graded.text("marks.csv")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    done = cli("batch", "--out", graded.out, preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert (done.returncode, graded.text("marks.csv")) == (2, before)
    assert "plus de place sur le disque" in done.stderr
    assert graded.marks()["ana-arno"] == (3,)


def test_an_unrelated_folder_is_never_clobbered(desk):
    desk.put({"class/ada.py": AIRE, "out/marks.csv": "mine", "out/results.json": "[]"})
    assert refusal(desk, "class") == "occupied"
    assert sorted(path.read_text() for path in desk.out.iterdir()) == ["[]", "mine"]


@pytest.mark.parametrize(
    ("sources", "code"), [(["absent"], "not-found"), (["empty"], "no-students"), ([], "no-source")]
)
def test_nothing_to_grade_leaves_no_folder(desk, sources, code):
    (desk.folder / "empty").mkdir()
    assert (refusal(desk, *sources), desk.out.exists()) == (code, False)
