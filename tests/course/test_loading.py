import pytest
from support import COURSE, SUBMISSIONS, cli, cli_json, copy_course, replace_in

from graders import grade
from graders.course import Course, transcript
from graders.errors import InputError
from graders.text import decode


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("    truthy: true", "    truty: true", "Did you mean `truthy`?"),
        ("entry: pari.py", "points: 20", "already set on line 3"),
        ("points: 20", "points: 21", "add up to 20, not 21"),
        ("    points: 2.5", "    points: 2,5", "Write a number"),
        ("    points: 2.5", "    points: -1", "out of range"),
        ("format: 2", "format: 3", "Upgrade Croupier"),
        ("entry: pari.py", 'entry: "\\d"', "single quotes"),
        ("    truthy: true", "    title: {fr: Paire, ou non, en: Pair}", "follows a comma"),
        ("    calls: estUnePaire", "    calls: estUnPair", "Did you mean `estUnePaire`?"),
        ("    truthy: true", "    truthy: perhaps", "true or false"),
        ("    truthy: true", "\ttruthy: true", "not valid YAML"),
        ("    games: cards", "    games: card", "Did you mean `cards`?"),
        ("    transcripts: [seed-55]", "    transcripts: [seed55]", "Did you mean `seed-55`?"),
        ("    laws: [symmetric]", "    laws: symmetric", "must be a list"),
        ("  - id: rule.pair", "  - id: pair", "starts with"),
        ("entry: pari.py", "entry: absent.py", "does not exist"),
        ("entry: pari.py", "entry: " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_give_file_line_and_remedy(tmp_path, old, new, remedy):
    spec = copy_course(tmp_path) / "specs/pari/exercise.yaml"
    line = spec.read_text(encoding="utf-8").splitlines().index(old) + 1
    replace_in(spec, old, new)
    with pytest.raises(InputError) as caught:
        Course(tmp_path).exercise("pari")
    assert f"exercise.yaml:{line}: " in str(caught.value)
    assert remedy in str(caught.value)


def test_yaml_typing_does_not_apply(tmp_path):
    spec = copy_course(tmp_path) / "specs/pari/exercise.yaml"
    replace_in(spec, "synonyms: {", "synonyms: {no: 010, late: 1:30,")
    synonyms = Course(tmp_path).exercise("pari").spec.synonyms
    assert (synonyms["no"], synonyms["late"]) == ("010", "1:30")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_yaml_as_people_save_it(tmp_path, encoding):
    path = copy_course(tmp_path) / "specs/pari/transcripts.yaml"
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert Course(tmp_path).exercise("pari").transcripts == COURSE.exercise("pari").transcripts


def test_printed_quotes_are_not_typed_text():
    text = "Dites « oui »\n«ici» : «oui»\n«»\nFin\n"
    assert transcript.split(text) == (["Dites « oui »\n«ici» : ", "", "Fin\n"], ["oui", ""])
    assert transcript.join(*transcript.split(text)) == text


def test_another_course(tmp_path):
    replace_in(copy_course(tmp_path) / "specs/pari/exercise.yaml", "Betting on two cards", "Ours")
    assert "Ours" in cli("list", "--course", tmp_path).stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "code"),
    [
        ("specs/pari/checks.py", "seeds = ", "seeds = 1 / 0 + ", "invalid-spec"),
        (
            "reference/pari/pari.py",
            "lireLaMise(montant)",
            "lireLaMise(montan)",
            "invalid-reference",
        ),
    ],
)
def test_a_broken_course_is_not_the_students_fault(tmp_path, file, old, new, code):
    replace_in(copy_course(tmp_path) / file, old, new)
    status, data = cli_json(COURSE.root / "reference/pari/pari.py", "--course", tmp_path)
    assert (status, data["error"]["code"]) == (2, code)


def test_a_crashing_check_is_a_fault_of_the_grader(tmp_path):
    checks = copy_course(tmp_path) / "specs/pari/checks.py"
    replace_in(checks, "    return _one_bet(PAIR)", "    1 / 0")
    status, data = cli_json(COURSE.root / "reference/pari/pari.py", "--course", tmp_path)
    assert status == 3
    assert [c["id"] for c in data["checks"] if c["status"] == "error"] == ["game.pair"]


def adapted(tmp_path, text):
    (tmp_path / "course.yaml").write_text(f"format: 1\n{text}", encoding="utf-8")
    return tmp_path


def test_a_course_file_adapts_a_bundled_exercise(tmp_path):
    course = adapted(
        tmp_path,
        """lang: fr
exercises:
  pari:
    points: {rule.sequence: 5}
    disabled: [wording]
    manual: [{id: structure.style, title: Lisibilité, points: 2}]
""",
    )
    status, data = cli_json(COURSE.root / "reference/pari/pari.py", "--course", course)
    assert (status, data["score"], data["max_score"], data["undecided"]) == (4, 21.5, 23.5, 2)
    assert "wording" not in [check["id"] for check in data["checks"]]
    assert data["checks"][-1]["message"] == "Ce point est noté par votre enseignant."


def test_options_change_what_is_right(tmp_path):
    options = "{same-colour: one-and-a-half, way-out: any}"
    course = adapted(tmp_path, f"exercises: {{zcasino: {{options: {options}}}}}")
    checks = cli_json(SUBMISSIONS / "zcasino/zero_stake_refused.py", "--course", course)[1][
        "checks"
    ]
    assert [check["id"] for check in checks if check["status"] != "passed"] == ["game.same-colour"]
    assert grade(COURSE.root / "reference/zcasino", course=course, only=["game.same-*"]).score == 0


@pytest.mark.parametrize(
    ("changes", "remedy"),
    [
        ("paris: {}", "Did you mean `pari`?"),
        ("pari: {disabled: [rule.pairs]}", "Did you mean `rule.pair`?"),
        ("zcasino: {options: {way-out: anything}}", "Choose from: zero-stake, any"),
    ],
)
def test_course_file_errors(tmp_path, changes, remedy):
    with pytest.raises(InputError, match=r"course\.yaml:3: ") as caught:
        Course(adapted(tmp_path, f"exercises:\n  {changes}")).exercises()
    assert remedy in str(caught.value)


def test_utf_8_is_never_taken_for_another_encoding():
    text = "format: 1\nstudents:\n  ada:\n    comment: a\n    adjust: −0,5\n"
    assert decode(text.encode()) == text
