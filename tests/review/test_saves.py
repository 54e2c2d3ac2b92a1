"""In Chromium: nothing typed or decided is lost, reversed, or applied to someone unseen."""

import pytest
from classroom import WRONG_AIRE
from playwright.sync_api import expect
from week import AIRE

expect.set_options(timeout=60_000)
POINTS = "[id='check-1-rule.main-points']"
NAMES = ("Ada Arno", "Bob Bo", "Cy Cole", "Dan Doré", "Eve Eymard")


@pytest.fixture
def visit(desk, serve, tabs):
    """Ada, Bob and Cy make one mistake. Eve is absent, and `tp final` is nobody's."""
    desk.put({f"class/{name}/aire.py": WRONG_AIRE for name in NAMES[:3]})
    desk.put({"class/Dan Doré/aire.py": AIRE, "class/tp final/aire.py": AIRE})
    desk.put({"list.csv": "\n".join(["Name", *NAMES])})
    desk.grade("class", roster="list.csv")
    address = serve(desk.out).address
    return lambda path: tabs(address + path)


def marks(desk):
    return {name.partition("-")[0]: mark for name, (mark, *_) in desk.marks().items()}


def saved(page, what):
    expect(page.locator("#toast")).to_contain_text(f"Saved: {what}")
    page.click("#toast")


def hold_up_saves(page):
    """Returns the list of those that wait, and what lets them all through."""
    held = []
    page.route("**/*", lambda r: held.append(r) if r.request.method == "POST" else r.continue_())
    return held, page.unroute_all


def test_leaving_a_page_loses_nothing(desk, visit):
    page = visit("students")
    page.get_by_text("Ada Arno").click()
    page.wait_for_url("**/ada-arno")
    page.locator("#mark").press_sequentially("15")
    page.go_back()
    expect(page.locator("#grid tr", has_text="Ada").locator("b")).to_have_text("15")

    page.get_by_text("Bob Bo").click()
    page.wait_for_url("**/bob-bo")
    page.locator("#mark").press_sequentially("55")
    page.go_back()
    expect(page.locator("#toast")).to_contain_text("Bob Bo · “55” was not saved")

    page.on("dialog", lambda question: question.accept())
    page.get_by_role("link", name="Faults").click()
    page.click("a.fault")
    page.wait_for_url("**/faults/*")
    page.fill("#comment", "Half written")
    page.get_by_label("Bob Bo").uncheck()
    page.get_by_role("link", name="Cy Cole").click()
    page.wait_for_url("**/cy-cole*")
    page.go_back()
    expect(page.locator("#comment")).to_have_value("Half written")
    expect(page.get_by_label("Bob Bo")).not_to_be_checked()


def test_a_correction_made_during_a_slow_save_is_the_one_that_stays(desk, visit):
    page = visit("students/ada-arno")
    held, let_through = hold_up_saves(page)
    for mark in ("12", "13"):
        page.fill("#mark", mark)
        page.press("#mark", "Enter")
    page.fill("#comment", "Still typ")
    held[0].continue_()
    let_through()
    expect(page.locator("#total")).to_have_text("13 / 20")
    expect(page.locator("#mark")).to_have_value("13")
    page.keyboard.type("ing")
    expect(page.locator("#comment")).to_have_value("Still typing")
    assert marks(desk)["ada"] == 13


def test_what_another_tab_wrote_is_shown_before_it_is_replaced(visit):
    one, other = visit("students/ada-arno"), visit("students/ada-arno")
    other.fill("#mark", "8")
    one.fill("#mark", "9")
    one.press("#mark", "Enter")
    saved(one, "mark")
    other.press("#mark", "Enter")
    expect(other.locator("#toast")).to_contain_text("now reads “9”")
    expect(other.locator("#total")).to_have_text("9 / 20")
    other.press("#mark", "Enter")
    expect(other.locator("#total")).to_have_text("8 / 20")


def test_a_line_is_commented_by_keyboard_and_escape_saves(desk, visit):
    page = visit("students/ada-arno")
    for key in ("l", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("Times")
    page.keyboard.press("Escape")
    line = page.locator(".source li").nth(1)
    expect(line.locator(".said")).to_have_text("Times")
    expect(line).to_be_focused()

    page.keyboard.press("Enter")
    page.keyboard.type(", not plus")
    page.route("**/*", lambda route: route.abort())
    page.keyboard.press("Escape")
    expect(page.locator("dialog .trouble")).to_contain_text("Not saved")
    page.keyboard.press("Escape")
    page.unroute_all()
    page.keyboard.press("Enter")
    page.keyboard.press("Control+Enter")
    expect(line.locator(".said")).to_have_text("Times, not plus")


def test_the_focus_stays_near_a_decision(visit):
    page = visit("students/eve-eymard")
    page.get_by_role("button", name="Give 0 / 20").press("Enter")
    expect(page.locator("#toast")).to_contain_text("Saved")
    expect(page.locator("#flags")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#comment")).to_be_focused()


def double_click(page, button, what):
    """The second click comes once the page has changed under the pointer."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("#toast")).to_contain_text(what)


def test_a_double_click_does_what_one_does(desk, visit):
    page = visit("students/eve-eymard")
    double_click(page, page.get_by_role("button", name="Dismiss"), "Saved: flag")
    page.get_by_role("link", name="Faults").click()
    page.click("a.fault")
    page.get_by_label("All", exact=True).check()
    apply = page.get_by_role("button", name="Apply")
    held, let_through = hold_up_saves(page)
    apply.click()
    apply.click()
    held[0].continue_()
    let_through()
    expect(page.locator("#toast")).to_have_text("Saved")
    assert marks(desk)["ada"] == 20
    double_click(page, page.get_by_role("button", name="Undo"), "Undone: decision for a group")
    page.get_by_role("link", name="Students").click()
    expect(page.locator("#grid")).to_be_visible()
    found = desk.marks()
    assert (found["ada-arno"][0], found["eve-eymard"]) == (0, (None,))


def test_a_refused_number_gives_way_to_the_next_decision(visit):
    page = visit("students/ada-arno")
    page.fill(POINTS, "60")
    page.get_by_label("Give the points").click()
    expect(page.locator("#total")).to_have_text("20 / 20")
    expect(page.locator(POINTS)).to_have_value("20")


def test_each_part_of_a_group_keeps_its_decision(desk, visit):
    page = visit("faults")
    page.click("a.fault")
    shown = page.locator(".members td:nth-child(4)")
    page.get_by_label("Cy Cole").uncheck()
    page.get_by_label("All", exact=True).check()
    page.get_by_role("button", name="Apply").click()
    expect(shown).to_have_text(["20", "20", "0"])
    page.fill("[name=share]", "25")
    page.get_by_role("button", name="Apply to the ticked students (1)").click()
    expect(shown).to_have_text(["20", "20", "5"])

    page.get_by_label("Everyone").check()
    page.fill("#search", "bob")
    page.get_by_label("None", exact=True).check()
    page.get_by_role("button", name="Apply to the ticked students (1)").click()
    expect(shown).to_have_text(["20", "0", "5"])
    expect(page.locator(".members [data-name]:visible")).to_have_count(1)
    page.locator(".subgroup", has_text="Ada").get_by_role("button", name="Withdraw").click()
    expect(shown).to_have_text(["0", "0", "5"])


def test_a_co_author_joins_the_owner(desk, visit):
    page = visit("students/dan-dore?whose=1")
    page.get_by_label("and…").select_option("eve-eymard")
    page.get_by_role("button", name="Assign").click()
    saved(page, "author")
    assert (marks(desk)["dan"], marks(desk)["eve"]) == (20, 20)


def test_finding_an_absent_students_work_lifts_their_zero_and_keeps_both_comments(desk, visit):
    desk.decide("  eve-eymard: {mark: 0, comment: Where is it?}\n  tp-final: {comment: Neat}\n")
    page = visit("students/tp-final")
    page.get_by_label("Student…").select_option("eve-eymard")
    page.get_by_role("button", name="Assign").click()
    expect(page.locator("#toast")).to_contain_text("The 0 that you gave Eve Eymard")
    expect(page.locator("#total")).to_have_text("20 / 20")
    expect(page.locator("#comment")).to_have_value("Where is it?\n\nNeat")
    page.keyboard.press("u")
    expect(page.locator("#total")).to_have_text("0 / 20")

    # Work that a batch brings later is not the app's to decide: it asks.
    desk.put({"class/Eve Eymard/aire.py": AIRE})
    desk.grade()
    page.reload()
    expect(page.locator("#flags")).to_contain_text("You gave 0 before this work came")
    expect(page.locator("#earned")).to_contain_text("in place of 20")
    page.get_by_role("button", name="Remove the mark").click()
    expect(page.locator("#total")).to_have_text("20 / 20")


def test_changing_one_partner_leaves_the_other_what_was_decided_for_both(desk, visit):
    desk.put({"list.csv": "\n".join(["Name", *NAMES, "Fay Faure"])})
    desk.decide("  tp-final: {author: [eve-eymard, fay-faure], mark: 15}\n")
    desk.grade()
    page = visit("students/eve-eymard")
    page.fill("#mark", "")
    page.press("#mark", "Enter")
    expect(page.locator("#total")).to_have_text("20 / 20")
    assert marks(desk)["fay"] == 15


def test_an_adjustment_outlives_a_mark(desk, visit):
    desk.decide("  dan-dore: {adjust: -2}\n")
    page = visit("students/dan-dore")
    page.fill("#mark", "10")
    page.press("#mark", "Enter")
    expect(page.locator("#total")).to_have_text("10 / 20")
    expect(page.locator("#flags")).to_contain_text("-2 does not count")
    page.get_by_role("button", name="Remove the mark").click()
    expect(page.locator("#total")).to_have_text("18 / 20")


def test_files_that_cannot_be_written_or_downloaded_show_in_the_page(desk, visit):
    page = visit("students/ada-arno")
    obstacle = desk.out / "marks.csv"
    obstacle.unlink()
    obstacle.mkdir()
    page.fill("#mark", "10")
    page.press("#mark", "Enter")
    expect(page.locator("#trouble")).to_contain_text("marks.csv cannot be written")
    obstacle.rmdir()
    expect(page.locator("#trouble")).to_be_hidden()
    assert "Ada Arno,10," in desk.text("marks.csv")

    page.get_by_role("link", name="Downloads").click()
    desk.decide("  ada-arno: {mark: 21}\n")
    page.get_by_text("marks.csv", exact=True).click()
    expect(page.locator("h1")).to_have_text("This could not be done")
    expect(page.locator("#trouble")).to_contain_text("overrides.yaml:3")
