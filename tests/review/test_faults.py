"""What should I teach again? And the pages that say it fit a screen, in both languages."""

import pytest
from classroom import WRONG_AIRE, WRONG_DOUBLE
from msgspec import structs
from playwright.sync_api import expect
from support import replace_in
from week import AIRE, DOUBLE

from graders.batch.settle.faults import faults_of
from graders.batch.task import task_of
from graders.course import Course
from graders.results import CheckResult, Finding, say

NEAR_AND_FAR = """format: 1
domains: {near: {min: 0, max: 3}, far: {min: 20, max: 22}}
checks:
  - {id: rule.near, title: Near, points: 4, function: aire, arguments: [near, near]}
  - {id: rule.far, title: Far, points: 16, function: aire, arguments: [far, far]}
"""
LONG = "https_drive_example_file_" + "1AbCdEfGhIjKlMn" * 5
# Each pair of neighbouring headings whose words touch.
TOUCHING = """() => [...document.querySelectorAll("tr:has(> th), .heads")].flatMap((row) => {
  const texts = [...row.children].filter((cell) => cell.innerText.trim() && cell.offsetWidth);
  const boxes = texts.map((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell.querySelector("button") ?? cell);
    return range.getBoundingClientRect();
  });
  const touches = (a, b) => b && b.left - a.right < 8 && b.top < a.bottom && a.top < b.bottom;
  return texts.filter((_, index) => touches(boxes[index], boxes[index + 1])).map((cell) => cell.innerText);
})"""


def test_a_call_is_one_row_whatever_it_costs_and_counts_all_who_fail_on_it(desk):
    def failed(check_id, call):
        finding = Finding(summary=say("call.wrong"), calls=[call], cause="one")
        return CheckResult(id=check_id, title={}, status="failed", max_score=5, finding=finding)

    lost = {
        "ada": [failed("rule.a", "f(0)")],
        "bob": [failed("rule.a", "f(0)"), failed("rule.b", "f(0)")],
        "cy": [failed("rule.a", "f(1)"), failed("rule.b", "f(0)")],
        "dan": [failed("rule.a", "f(2)")],
        "eve": [failed("rule.a", "f(3)")],
    }
    desk.put({f"class/{name}.py": AIRE for name in lost})
    desk.grade("class")
    for row in desk.rows:
        [part] = row.parts
        part.settled = structs.replace(part.settled, checks=lost[row.id])
        part.result.outcome = structs.replace(part.result.outcome, report=part.settled)
    found = faults_of(desk.rows, task_of(Course(desk.course), "aire", None))
    assert {fault.input: (fault.student_count, fault.lost) for fault in found} == {
        "f(0)": (3, 15),
        "f(1)": (1, 10),
        "f(2)": (1, 5),
        "f(3)": (1, 5),
    }


def figures(page):
    rows = page.locator("#faults [data-students]:visible").all()
    return [row.locator("b code, .points").all_inner_texts() for row in rows]


def test_rows_are_on_the_scale_of_the_mark_and_sort_either_way(desk, serve, tabs):
    """`aire` is half of the week's mark, and `double` a quarter."""
    wrong = "def aire(a, b):\n    return 7 if a == b == {} else a * b\n"
    programs = dict.fromkeys(["ada", "bob", "cy"], wrong.format(0)) | {"dan": wrong.format(22)}
    desk.put({"course/specs/aire/exercise.yaml": NEAR_AND_FAR})
    desk.put({f"class/{name}/aire.py": code for name, code in programs.items()})
    desk.put({f"class/{name}/double.py": DOUBLE for name in programs})
    desk.put({"class/ada/double.py": WRONG_DOUBLE})
    desk.grade("class", assignment="week")
    near, far = ["aire(0, 0)", "3", "6"], ["aire(22, 22)", "1", "8"]
    double = ["double(1)", "1", "5"]
    address = serve(desk.out).address
    for page in map(tabs, ((desk.out / "index.html").as_uri(), address, f"{address}faults")):
        assert figures(page) == [near, far, double]
        assert "−2 each" in page.locator("#faults .gist").first.inner_text()
        bars = [bar.bounding_box()["width"] for bar in page.locator(".measure i").all()]
        assert (bars[0] / bars[2], bars[1] / bars[3]) == pytest.approx((3, 6 / 8), rel=0.02)
        page.get_by_role("button", name="Points lost").click()
        assert figures(page) == [far, near, double]


@pytest.mark.parametrize(("lang", "task"), [("en", "exercise"), ("fr", "assignment")])
def test_every_page_fits_and_a_search_for_nobody_says_so(desk, serve, tabs, lang, task):
    title = "Le résultat sur des entrées ordinaires, puis sur les cas limites de l'énoncé"
    desk.put({"course/specs/aire/exercise.yaml": f"title: {title}\n{NEAR_AND_FAR}"})
    for name in ("Near", "Far"):
        replace_in(desk.course / "specs/aire/exercise.yaml", name, f'"{title}"')
    desk.put({f"class/{name}/aire.py": WRONG_AIRE for name in ("Ada Arno", "Bob Bo", LONG)})
    desk.put({"list.csv": "Name\nAda Arno\nBob Bo\nCy Cole\n"})
    chosen = {"exercise": "aire", "assignment": "week"}[task]
    stray = list(desk.grade("class", roster="list.csv", lang=lang, **{task: chosen}))[-1]
    desk.decide(f"  ada-arno: {{comment: {LONG}, mark: 3}}\n")
    desk.grade()
    address, index = serve(desk.out).address, (desk.out / "index.html").as_uri()
    page = tabs(f"{address}faults")
    paths = ["", "students", f"students/{stray}", "students/ada-arno?whose=1", "faults", "likeness"]
    paths += ["downloads", page.locator("a.fault").first.get_attribute("href").split("/", 2)[2]]
    for url in [index, *(address + path for path in paths)]:
        page.goto(url)
        assert "`" not in page.inner_text("body")
        for width in (1280, 375):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, url
            assert page.evaluate(TOUCHING) == [], (url, width)
    for url in (index, address, f"{address}students"):
        page.goto(url)
        page.fill("#search", "zzz")
        expect(page.locator("#nobody")).to_be_visible()
        page.fill("#search", "cole")
        expect(page.locator("#nobody")).to_be_hidden()
