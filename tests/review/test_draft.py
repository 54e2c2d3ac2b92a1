"""Decisions are written into overrides.yaml without disturbing what a person typed there."""

import random

import pytest

from graders.batch.settle import overrides
from graders.batch.settle.draft import Draft
from graders.batch.task import task_of
from graders.course import Course
from graders.errors import InputError

TYPED = """\
# Semaine 3
format: 1
students:   # par ordre d'arrivée
    ada:  # à revoir
        mark : 12,5   # sur 20
        # vu avec elle
        comment: Attention : voir la question #3  # pour moi
    bob: {adjust: -0,5, comment: Bien, mais lent}  # en ligne

    Cy Cole:
        comment: |
            # une ligne du texte
            et une autre
        author:
        - ada
#   dan:
#       mark: 3
"""
REMARKS = ["# Semaine 3", "# par ordre", "# à revoir", "# sur 20", "# vu avec", "# pour moi"]
REMARKS += ["# en ligne", "#   dan:", "#       mark: 3"]
TEXTS = [
    "a: b #c",
    'dit "non"',
    "x = {comment: 1,5}",
    "un\n\ndeux",
    "a  # b",
    "mark:1",
    "é\xa0: 😀",
]
TEXTS += ["null", "~", "- a", "\\n", "'", "&a *a !b", "%", "12,5", "|"]


@pytest.fixture
def amend(desk):
    task = task_of(Course(desk.course), "aire", None)

    def amend(*changes):
        draft = Draft(desk.out, task)
        for *key, value in changes:
            draft.set(("students", *key), value)
        assert draft.save() == overrides.read(desk.out, task)
        return draft, overrides.read(desk.out, task).students

    return amend


@pytest.mark.parametrize(
    ("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "cp1252")]
)
def test_only_the_lines_of_a_decision_change(desk, amend, ending, encoding):
    desk.put({"out/overrides.yaml": TYPED.replace("\n", ending).encode(encoding)})
    amend(("ada", "mark", "14"), ("eve", "checks", "rule.main", "passed"))
    expected = TYPED.replace("mark : 12,5   #", "mark: 14  #").replace(
        "#   dan", "    eve:\n      checks:\n        rule.main: passed\n#   dan"
    )
    written = (desk.out / "overrides.yaml").read_bytes()
    assert written == expected.replace("\n", ending).encode(encoding.replace("cp1252", "utf-8"))


def test_any_changes_keep_every_remark_and_every_other_decision(desk, amend):
    chance = random.Random(0)
    for _ in range(12):
        desk.put({"out/overrides.yaml": TYPED})
        students = amend()[1]
        for _ in range(5):
            name, text = chance.choice(["ada", "bob", "Cy Cole", "comment"]), chance.choice(TEXTS)
            line = f"{chance.choice(TEXTS)}.py:1".replace("\xa0", " ")
            change = chance.choice(
                [
                    (name, "comment", text),
                    (name, "lines", line, {"comment": text, "code": text}),
                    (name, chance.choice(["comment", "mark", "adjust", "author"]), None),
                    (name, None),
                ]
            )
            before, students = students, amend(change)[1]
            assert {**before, name: 0} == {**students, name: 0}
            if change[-1] == text:
                assert students[name].comment == text
            elif change[-1]:
                assert students[name].lines[line] == overrides.LineComment(comment=text, code=text)
        assert [desk.text("overrides.yaml").count(remark) for remark in REMARKS] == [1] * 9


@pytest.mark.parametrize(
    "text", [None, "format: 1", '{"format": 1, "students": {"bob": {"mark": 3}}}']
)
def test_a_new_or_bare_file_takes_decisions(desk, amend, text):
    desk.put({"out/overrides.yaml": text} if text else {})
    assert amend(("ada", "mark", "3"))[1]["ada"].mark == 3
    assert "ada" not in amend(("ada", "mark", None))[1]


def test_an_entry_that_another_borrows_is_not_changed(desk, amend):
    desk.decide("  ada: &same\n    mark: 3\n  bob: *same\n")
    before = desk.text("overrides.yaml")
    with pytest.raises(InputError, match="anchor"):
        amend(("ada", "mark", "4"))
    assert desk.text("overrides.yaml") == before
    students = amend(("bob", "mark", "5"))[1]
    assert (students["ada"].mark, students["bob"].mark) == (3, 5)


def test_undoing_overwrites_no_later_edit(desk, amend):
    desk.decide("  ada: {mark: 3}\n")
    changes = amend(("ada", "mark", "4"))[0].changes
    desk.decide("  ada: {mark: 5}\n")
    with pytest.raises(InputError, match="changed since"):
        amend()[0].undo(changes)
