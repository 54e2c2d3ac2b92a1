"""What a student opens goes to the exercise that it answers."""

from base64 import b64encode

import pytest
from classroom import zipped
from week import AIRE, DEGRES, DOUBLE, notebook, write_course

from graders.course import Course
from graders.errors import InputError
from graders.web.uploads import shared_out

UNFINISHED = "def f(:\n"


@pytest.fixture
def opened(tmp_path):
    course = Course(write_course(tmp_path))

    def open_on_aire(given):
        files = {n: d.encode() if isinstance(d, str) else d for n, d in given.items()}
        found = shared_out(course, course.exercise("aire"), files)
        works = {name: own["files"] | own["binary"] for name, own in found["works"].items()}
        return works, found["left"]

    return open_on_aire


@pytest.mark.parametrize("wrapper", ["", "week (2)/"])
def test_the_zip_of_all_comes_back_as_it_was(opened, wrapper):
    files = {"aire/aire.py": UNFINISHED, "aire/notes.py": "x = 1\n", "degres/degres.py": ""}
    files |= {"degres/d.bin": b"\0\1", "gone/gone.py": "print(3)\n"}
    files |= {"double/double.py": DOUBLE}
    works, left = opened({"week.zip": zipped({wrapper + n: d for n, d in files.items()})})
    assert works == {
        "aire": {"aire.py": UNFINISHED, "notes.py": "x = 1\n"},
        "double": {"double.py": DOUBLE},
        "degres": {"degres.py": "", "d.bin": b64encode(b"\0\1").decode()},
    }
    assert left == ["gone.py"]


@pytest.mark.parametrize(
    "given",
    [
        {"week.zip": zipped({"double/double.py": UNFINISHED})},
        {"double (1).zip": zipped({"double.py": UNFINISHED})},
    ],
)
def test_one_other_exercise_leaves_the_current_one_alone(opened, given):
    assert opened(given) == ({"double": {"double.py": UNFINISHED}}, [])


@pytest.mark.parametrize(
    "given",
    [
        {"aire.py": AIRE, "ex2.py": DOUBLE},
        {"tp.zip": zipped({"aire/aire.py": AIRE, "aire/double.py": DOUBLE})},
        {"tp.ipynb": notebook(AIRE, DOUBLE)},
    ],
)
def test_loose_answers_are_told_apart(opened, given):
    works, left = opened(given)
    assert (works.keys(), left) == ({"aire", "double"}, [])
    for name, code in (("aire", AIRE), ("double", DOUBLE)):
        [text] = works[name].values()
        assert code in text


def test_what_answers_nothing_else_goes_to_the_current_exercise(opened):
    assert opened({"tp.zip": zipped({"a.py": UNFINISHED})}) == ({"aire": {"a.py": UNFINISHED}}, [])
    assert opened({"tp.zip": zipped({"a.py": DEGRES})}) == ({"degres": {"a.py": DEGRES}}, [])
    with pytest.raises(InputError, match=r"copie\.pdf"):
        opened({"tp.zip": zipped({"copie.pdf": "%PDF"})})
