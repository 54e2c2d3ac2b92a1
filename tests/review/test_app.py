"""`grade review`, in Chromium."""

import http.client
import io
import re
import shutil
import signal
import zipfile
from urllib.parse import urlsplit

import psutil
from classroom import ON_TIME, WRONG_AIRE, line, moodle, worksheet, zipped
from playwright.sync_api import expect
from support import ROOT, cli, wait_for
from week import AIRE, DEGRES, DOUBLE

from graders.batch.folder import store

expect.set_options(timeout=60_000)
HOSTILE = "</script><img src=x onerror=window.hit=1>"
ZERO_CRASHES = "def aire(a, b):\n    return a * b * a // a\n"


def enter(page, field, text):
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.fill(field, text)
        page.press(field, "Control+Enter")


def downloaded(page, address, name):
    page.goto(f"{address}downloads")
    with page.expect_download() as download:
        page.get_by_text(name, exact=True).click()
    return download.value.path().read_bytes()


def test_settling_a_week(desk, serve, tabs):
    work = {"aire.py": AIRE, "double.py": DOUBLE, "degres.py": DEGRES}
    own = {1: {"aire.py": f"# {HOSTILE}\n{WRONG_AIRE}"}, 2: {"double.py": "def double(n:"}}
    names = {1: "Ada Arno", 2: "Bob Bo", 3: "Cy Cole", 4: "Dan Doré"}
    files = {
        moodle(names[n], n, file): code
        for n in (1, 2, 3)
        for file, code in (work | own.get(n, {})).items()
    }
    late = ON_TIME.replace("5 October", "7 October")
    rows = (line(n, name, when=late if n == 1 else ON_TIME) for n, name in names.items())
    desk.put({"class.zip": zipped(files), "sheet.csv": worksheet(*rows)})
    desk.grade("class.zip", roster="sheet.csv", assignment="week")
    desk.decide("  # à moi\n  Cy Cole: {comment: Voir : question #3}\n")
    server = serve(desk.out)
    page = tabs(server.address)

    page.keyboard.press("j")
    expect(page.locator("h1")).to_have_text("Bob Bo")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".tabs .count")).to_have_text("2")
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("Ada Arno")
    expect(page.locator("#total")).to_have_text("6 / 20")
    assert "return largeur + hauteur" in page.inner_text("#part-1 .look")
    assert HOSTILE in page.inner_text("#part-1 .source")
    enter(page, "#extension", "2")
    expect(page.locator("#total")).to_have_text("10 / 20")
    enter(page, "[id='check-1-rule.main-points']", "21")
    expect(page.locator("#toast")).to_contain_text("from 0 to 20")
    enter(page, "[id='check-1-rule.main-points']", "15,0")
    expect(page.locator("#total")).to_have_text("17.5 / 20")
    enter(page, "#adjust", "-1")
    expect(page.locator("#total")).to_have_text("16.5 / 20")
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    expect(page.locator("#total")).to_have_text("17.5 / 20")
    page.locator("#part-1 .source li").nth(2).click()
    enter(page, "#line-comment", f"Times, not plus {HOSTILE}")
    expect(page.locator(".said")).to_have_text(f"Times, not plus {HOSTILE}")

    # A comment is saved on the way out, and a second tab cannot overwrite it unawares.
    stale = tabs(page.url)
    stale.fill("#comment", "From the other tab")
    page.fill("#comment", "Nearly: see line #3")
    page.click("#next")
    expect(page.locator("h1")).to_have_text("Dan Doré")
    stale.press("#comment", "Control+Enter")
    expect(stale.locator("#toast")).to_contain_text("changed since")
    expect(stale.locator("#comment")).to_have_value("From the other tab")
    page.get_by_role("button", name="Give 0 / 20").click()
    expect(page.locator(".tabs .count")).to_have_count(0)
    page.keyboard.press("/")
    page.keyboard.type("cole\n")
    expect(page.locator("#comment")).to_have_value("Voir : question #3")
    enter(page, "#mark", "19")
    expect(page.locator("#total")).to_have_text("19 / 20")

    assert b",17.5," in downloaded(page, server.address, "gradebook.csv")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, server.address, "feedback.zip"))) as pages:
        said = {name: "Times, not plus" in pages.read(name).decode() for name in pages.namelist()}
    assert said == {f"feedback/{n}.html": n == 1 for n in names}
    server.kill()
    server.wait()
    assert desk.marks() == {"1": (17.5,), "2": (15,), "3": (19,), "4": (0,)}
    assert "  # à moi\n  Cy Cole:\n" in desk.text("overrides.yaml")
    page.goto((desk.out / "feedback/1.html").as_uri())
    assert page.locator(".source li").nth(2).inner_text().endswith(HOSTILE)
    assert "Nearly: see line #3" in page.inner_text(".comment")
    assert page.locator("h2").first.inner_text() == "Worth a look"
    assert page.evaluate("window.hit") is None


def test_deciding_for_many_beside_a_stored_waiver(desk, serve, tabs):
    programs = dict.fromkeys(["ada", "bob", "cy"], WRONG_AIRE) | {"fay": AIRE}
    programs |= {"dan": ZERO_CRASHES, "eve": ZERO_CRASHES, "gus": ZERO_CRASHES + "    \n"}
    programs["hal"] = ZERO_CRASHES.replace("// a", "// a % 9")
    desk.put({f"class/{name}.py": code for name, code in programs.items()})
    before = desk.marks("class")
    server = serve(desk.out, "--lang", "fr")
    page = tabs(f"{server.address}faults")
    # Those who crash on a zero also fail on the input that shows a sum to be wrong.
    assert page.locator("a.fault .points").all_inner_texts() == ["7", "60", "4", "80"]
    page.locator("a.fault").first.click()
    page.fill("#comment", "Un produit, pas une somme.")
    page.fill("[name=share]", "25")
    page.get_by_label("cy", exact=True).uncheck()
    page.get_by_role("button", name="Appliquer").click()
    expect(page.locator(".members td:nth-child(4)")).to_have_text(["5", "5", "0"])

    with (desk.out / "overrides.yaml").open("a") as file:
        file.write('inputs:\n  aire:\n    "aire(1): zero": waived\n')
    page.goto(f"{server.address}questions")
    expect(page.locator("#waivers")).to_contain_text("les appels de aire")
    ruled = before | dict.fromkeys(["ada", "bob"], (5,))
    # A batch may run while the app is open.
    assert desk.marks() == ruled | dict.fromkeys(["dan", "eve", "gus"], (20,))
    assert "argument 1 is zero" in desk.text("feedback/fay.html")
    assert [n for n in programs if "Un produit" in desk.text(f"feedback/{n}.html")] == [
        "ada",
        "bob",
    ]
    page.locator("#waivers button").click()
    expect(page.locator("#waivers")).to_have_count(0)
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    assert {s["id"]: (s["mark"],) for s in desk.results["students"]} == ruled

    # The decision is for those programs, and not for whoever goes wrong later.
    desk.put({"class/ivy.py": WRONG_AIRE, "class/bob.py": WRONG_AIRE.replace("+", "-")})
    marks = desk.marks()
    assert (marks["ada"], marks["bob"], marks["ivy"]) == ((5,), (0, "group-lapsed"), (0,))


def test_whose_work_it_is_and_near_copies(desk, serve, tabs):
    copied = "".join(
        f"def f{n}(a):\n    return [x * {n} for x in a if x % {n + 2}][{n}:]\n" for n in range(15)
    )
    desk.put(
        {"class/Dupont Jean-Pierre/aire.py": AIRE + copied, "class/Ana Arno/aire.py": AIRE + copied}
    )
    desk.put({"list.csv": "Nom;Prénom\nDUPONT;Jean\nARNO;Ana\n"})
    desk.grade("class", roster="list.csv")
    server = serve(desk.out)
    page = tabs(f"{server.address}students/dupont-jean-pierre")
    page.get_by_role("button", name="It is DUPONT Jean's").click()
    expect(page.locator("h1")).to_have_text("DUPONT Jean")
    expect(page.locator("#total")).to_have_text("20 / 20")
    page.get_by_text("Compare with ARNO Ana").click()
    expect(page.locator(".file")).to_have_count(2)
    assert all(side.locator("[class^=shared]").count() > 10 for side in page.locator(".file").all())
    page.go_back()
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("#total")).to_have_text("? / 20")

    page.set_viewport_size({"width": 360, "height": 700})
    for path in (
        "",
        "students",
        "students/ana-arno",
        "faults",
        "questions",
        "likeness",
        "downloads",
    ):
        assert page.goto(server.address + path).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_a_folder_of_the_first_release_opens_without_its_course(tmp_path, serve, tabs):
    out = shutil.copytree(ROOT / "tests/released/fed7a5b/results/out", tmp_path / "out")
    typed = (out / "overrides.yaml").read_text(encoding="utf-8")
    server = serve(out)
    page = tabs(f"{server.address}students/tp1-brice-bo")
    expect(page.locator("#total")).to_have_text("14.5 / 20")
    assert "return w + h" in page.inner_text(".source")
    page.locator("[id='check-1-rule.perimeter']").get_by_label("Give the points").click()
    expect(page.locator("#total")).to_have_text("20 / 20")
    assert "BRICE;Bo;A;bbrice;20" in downloaded(page, server.address, "gradebook.csv").decode()
    written = (out / "overrides.yaml").read_text(encoding="utf-8")
    assert written == typed.replace(' {rule.perimeter: "2,5"}', "\n      rule.perimeter: passed")


def test_who_is_let_in_and_what_is_refused(desk, serve):
    desk.put({"class/ada.py": AIRE})
    desk.grade("class")
    server = serve(desk.out)
    address = urlsplit(server.address)

    def ask(path=address.path, form=None, **headers):
        connection = http.client.HTTPConnection(address.netloc)
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection.request("POST" if form else "GET", path, form, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    [listening] = psutil.Process(server.pid).net_connections()
    assert listening.laddr.ip == "127.0.0.1"
    work = re.search(r'name="work" value="(\w+)"', ask(f"{address.path}students/ada")[1])[1]
    form = f"do=days-late&student=ada&work={work}&value=1"
    before = desk.text("overrides.yaml")
    refused = [ask("/"), ask("/students/ada"), ask(f"/{'0' * 32}/"), ask(Host="school.example")]
    refused += [ask(form=form, Origin=origin) for origin in ("http://school.example", "null")]
    assert [status for status, _ in refused] == [403] * 6
    assert "has changed" in ask(form=form.replace(work, "0"))[1]
    with store.locked(desk.out):
        assert "grade batch is writing" in ask(form=form)[1]
    assert desk.text("overrides.yaml") == before
    assert ask(form=form, Origin=f"http://{address.netloc}")[0] == 303

    desk.decide("  ada: {mark: 21}\n")
    assert "overrides.yaml:3" in ask()[1]
    assert (ask(form=form)[0], ask(f"{address.path}downloads/marks.csv")[0]) == (409, 409)
    desk.decide("  ada: {mark: 7}\n")
    assert "ada,ada,7," in ask(f"{address.path}downloads/marks.csv")[1]
    for arguments, told in (
        ([desk.out, "--port", address.port], "cannot be used"),
        ([desk.course], "holds no results"),
    ):
        done = cli("review", *arguments, "--no-browser")
        assert (done.returncode, done.stdout, told in done.stderr) == (2, "", True)


def test_the_files_follow_a_decision_made_after_a_page_has_come_and_gone(desk, serve, tabs):
    desk.put({"class/Ada Arno/aire.py": AIRE, "list.csv": "Name\nAda Arno\nBob Bo\n"})
    desk.grade("class", roster="list.csv")
    server = serve(desk.out)
    page = tabs(f"{server.address}students/bob-bo")
    page.get_by_role("button", name="Give 0 / 20").click()
    wait_for((desk.out / "feedback/bob-bo.html").exists)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#total")).to_have_text("? / 20")
    page.goto(f"{server.address}students/ada-arno")
    enter(page, "#mark", "7")
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    assert [path.name for path in desk.out.glob("feedback/*")] == ["ada-arno.html"]
    assert "7 / 20" in desk.text("feedback/ada-arno.html")
    assert [student["mark"] for student in desk.results["students"]] == [7, None]


def test_a_group_decision_of_the_last_release_can_be_withdrawn(tmp_path, serve, tabs):
    for part in ("course", "classes/top", "results/top"):
        shutil.copytree(ROOT / "tests/released/a92ae6e" / part, tmp_path / part)
    overrides = tmp_path / "results/top/overrides.yaml"
    page = tabs(f"{serve(overrides.parent).address}faults")
    page.locator("a.fault", has_text="decided for 2").click()
    expect(page.locator(".subgroup")).to_contain_text("An age below 0 is an error.")
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator(".subgroup")).to_have_count(0)
    assert "groups" not in overrides.read_text(encoding="utf-8")
