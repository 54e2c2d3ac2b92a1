"""The exported site, in Chromium. The tests share one page, as Python takes seconds to start."""

import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright
from support import COURSE, ROOT, SUBMISSIONS, cli_json, edited, needs
from web.lessons import LESSONS
from web.student import OVERHEAR, Student

from graders import submission
from graders.course import Course, content_files
from graders.grading import Grader
from graders.report import html

pytestmark = pytest.mark.slow

WRONG = {
    "pari": (" or ecart == 12", ""),
    "zcasino": "wrong_exact_payout.py",
    "bataille": ("range(2, 15)", "range(1, 52)"),
    "bataille-partie": (">= MAX_PLIS", "> MAX_PLIS"),
    "blackjack": ("MAX_JOUEURS = 5", "MAX_JOUEURS = 6"),
    "dessin": ("class Droite(Forme):", "class Droite:"),
}


@pytest.fixture(scope="module")
def context(school, serving):
    chromium = needs("chromium")
    with sync_playwright() as playwright, serving(school / "www") as (address, asked):
        browser = playwright.chromium.launch(executable_path=chromium)
        context = browser.new_context(base_url=f"{address}/classe/", timezone_id="Asia/Tokyo")
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        yield context
        browser.close()
    assert all(url.startswith((f"{address}/classe/", "data:", "blob:")) for url in requests)
    assert all(re.fullmatch(r"GET /classe/[\w./-]* HTTP/1.1", line) for line in asked), asked


@pytest.fixture(scope="module")
def tab(context):
    page = context.new_page()
    page.add_init_script(OVERHEAR)
    page.goto("./")
    return page


@pytest.fixture
def student(tab):
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    student = Student(tab)
    student.until("ready")
    yield student
    if tab.is_visible("#stop"):
        tab.click("#stop")
    assert not errors


def rows(page, report_html=None):
    """Each check's line, in the page's report or in one that the command wrote."""
    return page.evaluate(
        """html => [...(html ? new DOMParser().parseFromString(html, "text/html")
            : document.getElementById("report").shadowRoot).querySelectorAll(".mark, h3, .checks tr")]
            .map(row => row.textContent.replace(/\\s+/g, " "))""",
        report_html,
    )


def assert_same_verdicts(student, grader, program, is_right):
    student.open(program.own_sources())
    student.check()
    report = grader.grade(program)
    assert rows(student.page) == rows(student.page, html.render(report, "en"))
    assert (report.score == 20) == is_right


@pytest.mark.parametrize("exercise_id", COURSE.ids)
def test_bundled_exercises_get_the_commands_verdicts(student, school, exercise_id):
    def handed_in(name):
        return submission.load(SUBMISSIONS / exercise_id / name, COURSE, exercise_id)[0]

    fault = WRONG[exercise_id]
    wrong = handed_in(fault) if isinstance(fault, str) else edited(exercise_id, fault)
    student.visit(exercise_id)
    with Grader(Course(school / "cours").exercise(exercise_id)) as grader:
        assert_same_verdicts(student, grader, wrong, is_right=False)
        right = handed_in("before_and_after.py" if exercise_id == "zcasino" else "beginner.py")
        assert_same_verdicts(student, grader, right, is_right=True)


@pytest.mark.parametrize("name", LESSONS)
def test_a_teachers_exercises_get_the_commands_verdicts_and_replay(student, school, name):
    _, right, edit = LESSONS[name]
    exercise = Course(school / "cours").exercise(name)
    student.visit(name)
    for source in (right, right.replace(*edit)):
        student.write(source)
        student.check()
        with Grader(exercise) as grader:
            program = submission.assemble({f"{name}.py": source.encode()}, f"{name}.py", exercise)
            public = [check.id for check in exercise.spec.checks if not check.hidden]
            report = grader.grade(program, public)
        assert rows(student.page) == rows(student.page, html.render(report, "en"))
        assert (report.score == 20) == (source == right)
    shown = {
        "moyenne": r">>> moyenne\(\[.*\]\)\n\d+\n",
        "compte": r"(?s)>>> .*retirer.*ValueError",
        "lignes": r"(?s)The file .*\$ python lignes.py .*Lignes : \d.*wrote longues.txt",
        "tarif": r"How old are you\? 12\nPlease pay 5",
    }
    student.report.get_by_text("Step through your program").first.click()
    student.report.locator("step-trace .count").first.wait_for()
    student.page.keyboard.press("End")
    last = {
        "moyenne": "moyenne returns",
        "compte": "ValueError",
        "lignes": "Lignes : ",
        "tarif": "pay 5",
    }
    assert last[name] in student.report.locator("step-trace .state").first.inner_text()
    assert re.search(shown[name], student.replay())


def test_a_person_plays_with_steady_draws_and_todays_date(student):
    student.visit("tarif")
    student.write("""
        import datetime, random, sys, time
        secret = random.random()
        print(secret, datetime.date.today().year > 2023)
        name = input("Nom ? ")
        time.sleep(0.01)
        print(f"<b>{name}</b>", secret)
        print(len(sys.stdin.read()))
    """)
    student.run("Léa", "ab", until="waiting")
    student.page.press("#line", "Control+d")
    first = student.type()
    secret = first.split()[0]
    assert first.startswith(f"{secret} True\nNom ? Léa\n<b>Léa</b> {secret}\nab\n^D\n3\n")
    assert secret not in student.run(until="waiting")


def test_a_run_has_arguments_and_the_exercises_data(student):
    student.visit("lignes")
    student.write(LESSONS["lignes"][1])
    student.page.fill("#arguments", "mots.txt")
    assert re.match(r"(?s)Lignes : 3\n.*longues.txt.*hiver\nprintemps", student.run())


def test_functions_can_be_called_in_the_console(student):
    student.visit("moyenne")
    student.write(LESSONS["moyenne"][1])
    student.run("notes = [1, 2]", "moyenne([])", "moyenne(notes)")
    expect(student.screen).to_contain_text(re.compile(r"ZeroDivisionError.*\(notes\)\s1\.5", re.S))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("while True: pass", "never ends"),
        ("while True: print('x' * 50)", "never stops printing"),
        ("print(1 / 0)", "divides by zero"),
        ("print(1 +)", "cannot read your program"),
        ("x = 'x' * 10**9", "more than 512 MB"),
        ("while True: open('f', 'a').write('x' * 10**6)", "a file of more than 8 MB"),
        ("f = lambda: f(); f()", "keeps calling itself"),
        ("type('A', (), {'__str__': lambda self: str(self)})().__str__()", "keeps calling itself"),
        ("import threading; threading.Thread().start()", "not available on the system"),
        ("import js", "not available here"),
    ],
)
def test_a_program_that_goes_wrong_gets_its_usual_message(student, line, told):
    student.visit("tarif")
    student.write(f"print('start')\n{line}\n")
    assert told in student.run()
    assert student.marked == line


def test_a_program_that_fails_is_not_offered_for_calls(student):
    student.visit("moyenne")
    student.write("def moyenne(notes)\n    return 1\n")
    assert "call your functions" not in student.run()
    assert student.page.is_hidden("#keyboard")


def test_a_replayed_call_shows_that_it_gives_none(student):
    student.visit("moyenne")
    student.write("def moyenne(notes):\n    sum(notes) / len(notes)\n")
    student.check()
    assert re.search(r">>> moyenne\(\[.*\]\)\nNone\n", student.replay())
    assert student.type("print(1)").endswith(">>> print(1)\n1\n>>> ")


def test_what_a_stopped_program_printed_is_kept(student):
    hang = "all(iter(object, None))"
    student.visit("moyenne")
    student.write(f"def f(n):\n    print('in', n)\n    n or {hang}\nprint('loaded')\n")
    student.run("f(1)", "f(0)", until="running")
    assert student.stop_after("in 0").endswith(">>> f(1)\nin 1\nNone\n>>> f(0)\nin 0\n\nStopped.")
    student.write(f"print('got', input('? '))\n{hang}\n")
    student.run("a", until="running")
    assert student.stop_after("got a") == "? a\ngot a\n\nStopped."


def test_a_mark_is_only_shown_as_current_for_the_code_that_earned_it(student):
    page = student.page
    student.visit("tarif")
    student.write(LESSONS["tarif"][1])
    student.check()
    with page.context.new_page() as again:
        again.goto("./#tarif")
        expect(again.locator("#badge")).to_have_text("✓ 20 / 20")
        page.click("#menu summary")
        page.click("#reset")
        again.reload()
        expect(again.locator("#badge")).to_have_text("was 20 / 20")
        assert "earlier version" in again.text_content("#report-note")
    page.click("#undo")
    expect(page.locator("#badge")).to_have_text("✓ 20 / 20")


def test_work_saved_by_the_last_release_opens(student):
    saved = (ROOT / "tests/released/a92ae6e/site/tarif.json").read_text(encoding="utf-8")
    with student.page.context.new_page() as page:
        page.goto("./#tarif")
        page.evaluate("text => localStorage.setItem('croupier /classe/ tarif', text)", saved)
        page.reload()
        assert Student(page).code == json.loads(saved)["own"]["files"]["tarif.py"]
        assert "20 / 20" in page.inner_text("#badge")


def test_work_that_cannot_be_saved_stays_flagged(student):
    student.visit("tarif")
    student.open({"big.bin": bytes(6 << 20)})
    expect(student.page.locator("#unsaved")).to_contain_text("Download it")
    student.page.click("#menu summary")
    student.page.click("#reset")
    expect(student.page.locator("#unsaved")).to_be_hidden()


def test_a_program_disturbs_neither_the_engine_nor_its_own_next_run(student):
    student.visit("tarif")
    student.write("""
        import builtins, json, math, os, sys, time
        assert time.localtime(0).tm_hour == 0 and len("ab") == 2
        n = int(input("Age? "))
        math.pi += 1
        print((9 if n >= 12 else 5) + int(math.pi) - 4)
        sys.setrecursionlimit(60)
        os.chdir("/")
        builtins.divmod = builtins.round = json.loads = None
    """)
    assert "20 / 20" in student.check()


def test_a_loop_inside_c_is_found_while_the_page_stays_usable(student):
    student.visit("moyenne")
    hang = "    if len(notes) == 5: all(iter(object, None))"
    student.write(f"def moyenne(notes):\n{hang}\n    return sum(notes) / len(notes)\n")
    student.page.click("#check")
    student.page.click("#views [data-view=statement]")
    assert student.page.is_visible("#statement") and student.page.is_visible("#stop")
    student.until("ready")
    assert "never ends" in student.report.text_content()
    assert student.marked == hang


@pytest.mark.parametrize(
    ("line", "is_too_new"),
    [
        ('f"{"a"}"', True),
        ("class A:\n def f(self) -> A: pass", True),
        ("type A = int", True),
        ('''f"{'a'}\\n{1:>{2}}" f"""{"b"}"""\nclass A: pass\ndef f(a: A): pass''', False),
    ],
)
def test_code_too_new_for_the_course_gets_a_warning(student, line, is_too_new):
    student.visit("moyenne")
    student.write(f"{LESSONS['moyenne'][1]}{line}\n")
    assert ("will fail with Python 3.11" in student.check()) == is_too_new


def test_stop_ends_a_run(student):
    student.visit("tarif")
    student.write("all(iter(object, None))")
    student.page.click("#run")
    student.page.click("#stop")
    student.write("print('again')")
    assert student.run().startswith("again")


def test_files_are_opened_as_people_save_them(student):
    student.visit("tarif")
    text = "print('é')\n"
    notebook = {"cells": [{"cell_type": "code", "source": [text]}], "nbformat": 4}
    for name, data in {
        "A.PY": text.replace("\n", "\r\n").encode("utf-16"),
        "b.py": ("# coding: latin-1\n" + text).encode("latin-1"),
        "c.ipynb": json.dumps(notebook).encode(),
    }.items():
        student.write("")
        student.open({name: data})
        assert student.run().startswith("é\n"), name
    assert "not source code" in student.open({"copie.pdf": b"%PDF"})
    assert "only runs Python" in student.open({"Tarif.java": b"class Tarif {}"})
    assert "damaged" in student.open({"tp.zip": b"PK"})
    dropped = student.page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['dropped = 1'], 'd.py')); return d; }"
    )
    student.page.dispatch_event(".cm-content", "drop", {"dataTransfer": dropped})
    expect(student.page.locator(".cm-content")).to_have_text("dropped = 1")
    student.page.click("#undo")
    assert text in student.code + "\n"


def test_what_is_downloaded_gets_the_same_mark(student, school, tmp_path):
    student.visit("blackjack")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in content_files(SUBMISSIONS / "blackjack/advanced").items():
            archive.writestr(f"tp/{name}", data)
    student.open({"tp.zip": packed.getvalue()})
    assert "20 / 20" in student.check()
    student.download("#download").save_as(tmp_path / "one.zip")
    assert cli_json(tmp_path / "one.zip", "--exercise", "blackjack")[1]["score"] == 20
    for name, (_, right, edit) in LESSONS.items():
        student.visit(name)
        student.write(right.replace(*edit) if name == "moyenne" else right)
        student.check()
    student.download("#menu summary", "#download-all").save_as(tmp_path / "all.zip")
    options = ["--assignment", "semaine", "--course", school / "cours"]
    mark = cli_json(tmp_path / "all.zip", *options)[1]["score"]
    assert 12 <= mark < 20
    assert student.page.inner_text("#done").endswith(f" of 10 done · {mark:g} / 20")


def test_files_return_to_their_own_exercises(student):
    for name in ("moyenne", "tarif"):
        student.visit(name)
        student.write(f"{name} = (")
    packed = student.download("#menu summary", "#download-all").path().read_bytes()
    with student.page.context.browser.new_context() as fresh:
        page = fresh.new_page()
        page.goto(student.page.url)
        elsewhere = Student(page)
        assert "La moyenne" in elsewhere.open({"semaine.zip": packed})
        assert (elsewhere.code, page.locator("#files button").count()) == ("tarif = (", 1)
        elsewhere.visit("moyenne")
        assert elsewhere.code == "moyenne = ("

        page.once("dialog", lambda question: question.accept())
        elsewhere.open({"tarif (1).py": b"newer = 1"})
        assert (page.url.endswith("#tarif"), elsewhere.code) == (True, "newer = 1")
        with page.expect_event("dialog") as asked:
            page.set_input_files(
                "#chooser", {"name": "moyenne.py", "mimeType": "text/plain", "buffer": b"older"}
            )
        asked.value.dismiss()
        elsewhere.visit("moyenne")
        assert elsewhere.code == "moyenne = ("


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_bundled_exercise_sends_the_student_to_a_terminal(tab, lang):
    for exercise in json.loads(tab.text_content("#site"))["exercises"]:
        texts = [exercise["statement"][lang], *exercise["files"].values()]
        assert not re.search(r"\bgrade \w|in a terminal|dans un terminal", "".join(texts))


def test_the_keyboard_alone_and_french(student):
    page = student.page
    student.visit("moyenne")
    assert "<script>" in page.inner_text("#statement") and not page.evaluate("window.hit")
    page.focus(".cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.type("def moyenne(notes):\nreturn notes[9]")
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator(".cm-marked")).to_have_text("    return notes[9]")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#run")).to_be_focused()
    page.press("#lang", "Enter")
    assert page.inner_text("#check") == "Vérifier"
    assert "Votre programme" in student.report.inner_text()
    page.press("#lang", "Enter")


def test_work_and_python_survive_with_no_network_on_a_dark_phone(student, context):
    student.visit("tarif")
    student.write(LESSONS["tarif"][1])
    student.page.wait_for_function("() => navigator.serviceWorker.controller")
    context.set_offline(True)
    try:
        with context.new_page() as page:
            page.set_viewport_size({"width": 360, "height": 700})
            page.emulate_media(color_scheme="dark")
            page.goto("./#tarif")
            assert page.is_visible("#loading")
            assert "20 / 20" in Student(page).check()
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert (
                page.evaluate("getComputedStyle(document.body).backgroundColor")
                == "rgb(26, 32, 29)"
            )
    finally:
        context.set_offline(False)
