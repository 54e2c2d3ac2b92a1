"""The class page and the students' pages, and who gets to read a decision."""

import shutil

from classroom import WRONG_AIRE, line, moodle, worksheet, zipped
from playwright.sync_api import expect
from support import replace_in
from week import AIRE

ORAL = "{id: rule.oral, title: Oral, points: 4, manual: true}, {id: rule.main,"


def test_the_static_pages(desk, tabs):
    spec = desk.course / "specs/aire/exercise.yaml"
    replace_in(spec, "points: 20", "points: 16")
    replace_in(spec, "{id: rule.main,", ORAL)
    desk.put({f"class/{name}.py": WRONG_AIRE for name in ("Zoé Bo", "Cy Cole", "Ada Arno")})
    desk.put({"class/Adam Lopez/rapport.pdf": "%PDF-1.4"})
    desk.grade("class")
    desk.decide("  zoe-bo: {mark: 12}\n  cy-cole: {checks: {rule.main: 15, rule.oral: passed}}\n")
    desk.grade()

    page = tabs((desk.out / "index.html").as_uri())
    assert page.locator("#queue a").all_inner_texts() == ["Ada Arno", "Adam Lopez"]
    assert "Handed in rapport.pdf" in page.inner_text("#queue")
    assert "rule." not in page.inner_text("main")
    assert "Fails on aire(0, 1)" in page.locator("#faults summary").first.inner_text()
    assert "too short" in page.inner_text("main")
    links = page.locator(".outputs a").all()
    assert [(desk.out / link.get_attribute("href")).exists() for link in links] == [True] * 5
    page.fill("#search", "ZOE")
    expect(page.locator("#grid tbody tr:visible")).to_have_count(1)
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == light

    sheet = tabs((desk.out / "index.html").as_uri() + "#student-zoe-bo").locator("dialog")
    expect(sheet.locator(".mark")).to_have_text("12 / 20")
    assert "decide" not in sheet.inner_text()
    assert "?" not in sheet.inner_text()
    page.goto((desk.out / "feedback/cy-cole.html").as_uri())
    assert page.locator(".sign.failed").count() == 0
    shown = page.inner_text("body")
    assert "Fix this first" not in shown
    for text in ("Cy Cole", "15 / 16", "To see it yourself", "return largeur + hauteur"):
        assert text in shown


def test_a_line_comment_follows_its_line_and_is_never_put_on_another(desk, tabs):
    desk.put({"class/ada.py": f"# New\n{WRONG_AIRE}", "class/bob.py": AIRE})
    said = 'comment: Times\n        code: "return largeur + hauteur"\n'
    entries = (f'  {n}:\n    lines:\n      "{n}.py:2":\n        {said}' for n in ("ada", "bob"))
    desk.grade("class")
    desk.decide("".join(entries))
    desk.grade()
    page = tabs((desk.out / "feedback/ada.html").as_uri())
    assert page.locator(".source li").nth(2).locator(".said").inner_text() == "Times"
    page.goto((desk.out / "feedback/bob.html").as_uri())
    assert (page.locator(".said").count(), page.inner_text(".comment p")) == (0, "Times")


def test_a_decision_for_one_partner_does_not_reach_the_other(desk):
    sheet = worksheet(line(1, "Ada Arno", group="A"), line(2, "Bob Bo", group="A"), teams=True)
    desk.put({"sheet.csv": sheet, "class.zip": zipped({moodle("A", 7): WRONG_AIRE})})
    desk.grade("class.zip", roster="sheet.csv")
    ruling = "{exercise: aire, students: {1: {checks: [rule.main]}}, comment: Private}"
    desk.decide(f"groups:\n  g: {ruling}\n")
    desk.grade()
    shutil.unpack_archive(desk.out / "moodle-feedback.zip", desk.folder / "pages")
    [team] = (desk.folder / "pages").iterdir()
    pages = [desk.text("feedback/1.html"), desk.text("feedback/2.html"), team.read_text()]
    assert ["Private" in page for page in pages] == [True, False, False]


def test_one_who_shares_their_work_keeps_their_own_decisions(desk):
    desk.put({"class/ada.py": AIRE, "class/bob/notes.txt": "With Ada"})
    desk.grade("class")
    desk.decide("  ada: {author: [ada, bob], adjust: -2}\n")
    assert {name: mark[0] for name, mark in desk.marks().items()} == {"ada": 18, "bob": 20}
