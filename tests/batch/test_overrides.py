"""overrides.yaml, as teachers type it."""

import pytest
from classroom import WRONG_AIRE
from support import replace_in
from week import AIRE

from graders.batch.settle import overrides
from graders.batch.task import task_of
from graders.course import Course
from graders.errors import InputError
from graders.report.words import Words


def read(desk, text, assignment=None):
    desk.decide(text)
    return overrides.read(desk.out, task_of(Course(desk.course), "aire", assignment)).students[
        "ada"
    ]


@pytest.mark.parametrize(
    "comment",
    [
        "voir la question #3",
        "#3 est à revoir",
        "Attention : x = [1, 2] n'est pas {1: 2}",
        "Attention\xa0: relire",
        '"Très bien" mais lent',
        "- de rigueur, * de soin \\n",
        "note: 12,5",
        "[à revoir] 100 %",
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        "  ada:\n    comment: {}\n    mark: 12,5\n",
        "  ada :\r\n    mark\xa0: 12,5  # sur 20\r\n    comment : {}   # for me\r\n",
        "  ada: {{mark: 12,5, comment: {}}}\n",
        "  ada: {{comment: {}, mark:12.5}}\n",
        "  ada:\n    comment: |\n      {}\n    mark: 12,5\n",
    ],
)
def test_a_comment_is_read_whole_and_a_decimal_comma_is_one(desk, form, comment):
    override = read(desk, form.format(comment))
    assert (override.comment.strip(), override.mark) == (comment, 12.5)


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("'l''un' # remark", "l'un"),
        ('"a\\nb"', "a\nb"),
        ("un : deux\n      trois #4\n\n      cinq", "un : deux trois #4\ncinq"),
        ("\n      sur la ligne #2", "sur la ligne #2"),
    ],
)
def test_quotes_and_continuation_lines_keep_their_meaning(desk, text, comment):
    assert read(desk, f"  ada:\n    comment: {text}\n    adjust: -0,5\n") == overrides.Override(
        comment=comment, adjust=-0.5
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("mark: 21", "la note est sur 20"),
        ("mark: ABS", "ABS"),
        ("note: 12", "clé"),
        ("checks: {rule.main: passed}", "sous `exercises:`"),
        ("exercises: {air: {mark: 1}}", "aire"),
        ("exercises: {aire: {checks: {rule.main: 21}}}", "de 0 à 20"),
        ("extension: 07/10/2026", "commençant par l'année"),
    ],
)
def test_a_slip_is_explained_with_its_line(desk, text, told):
    with pytest.raises(InputError) as caught:
        read(desk, f"  ada:\n    comment: a : b\n      c\n    {text}\n", "week")
    message = Words("fr")(caught.value.phrase)
    assert "overrides.yaml:6" in message
    assert told in message


@pytest.mark.parametrize("assignment", [None, "week"])
def test_the_example_in_a_new_file_is_valid(desk, assignment):
    task = task_of(Course(desk.course), "aire", assignment)
    desk.put({"out/overrides.yaml": overrides.template(task).replace(b"\n#  ", b"\n  ")})
    found = overrides.read(desk.out, task).students
    assert (found["camille-martin"].comment, found["tp-final"].authors) == (
        "Bon travail.",
        ["noe-petit"],
    )


def test_a_decision_is_flagged_when_its_work_or_its_total_changes(desk):
    desk.put({"class/ada.py": WRONG_AIRE, "class/bob.py": WRONG_AIRE, "class/cy.py": WRONG_AIRE})
    desk.grade("class")
    desk.decide("  ada: {mark: 20}\n  bob: {checks: {rule.main: passed}}\n  cy: {adjust: 1}\n")
    replace_in(
        desk.course / "course.yaml", "lang:", "exercises: {aire: {points: {rule.main: 24}}}\nlang:"
    )
    expected = {"ada": (20, "total-changed"), "bob": (24,), "cy": (1, "total-changed")}
    assert desk.marks() == desk.marks() == expected
    desk.decide("  ada: {mark: 24}\n  bob: {checks: {rule.main: passed}}\n")
    desk.put({"class/bob.py": AIRE})
    assert desk.marks() == {"ada": (24,), "bob": (24, "changed"), "cy": (0,)}
