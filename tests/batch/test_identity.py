"""Whose work is it? Students hand in documents here, so that nothing needs grading."""

import shutil

import pytest
from classroom import line, moodle, worksheet, zipped
from support import replace_in

ROSTER = """Nom;Prénom;Groupe;Login;Matricule
DUPONT;Jean;A;jdupont;20001
DE LA TOUR;Anne;A;adelatour;20002
BLANC;Lucas;B;lblanc;20003
MARTIN;Léa;A;lmartin;20004
MARTIN;Léa;B;lmartin2;20005
ALEE;Ann;B;aalee;20006
D'ARC;Élise;B;edarc;20007
"""
JEAN, ANNE, LUCAS, LEA_A, LEA_B, ANN, ELISE = range(7)


def owners(desk, *sources, **settings):
    """The entries of each student on the roster, by place."""
    desk.grade(*sources, **settings)
    students = desk.results["students"]
    return {
        n: [entry["entry"] for entry in s["entries"]]
        for n, s in enumerate(students)
        if s["entries"] and "unmatched" not in s["flags"]
    }


@pytest.mark.parametrize(
    ("label", "authors", "asked"),
    [
        ("jean-dupont", [JEAN], []),
        ("TP2_Dupont_Jean_final (2)", [JEAN], []),
        ("AnneDeLaTour", [ANNE], []),
        ("Delatour Anne", [ANNE], []),
        ("darcélise", [ELISE], []),
        ("aire-jdupont", [JEAN], []),
        ("20003", [LUCAS], []),
        ("Martin Léa B", [LEA_B], []),
        ("Martin Lea 20004", [LEA_A], []),
        ("lmartin2", [LEA_B], []),
        ("Anne de la Tour et Lucas Blanc", [ANNE, LUCAS], []),
        ("blanc_lucas-dupont_jean", [JEAN, LUCAS], []),
        ("Jean Dupont & Lucas", [JEAN], [LUCAS]),
        ("Dupont Jean-Pierre", [], [JEAN]),
        ("Dupont-Moretti Jean", [], [JEAN]),
        ("Dupont", [], [JEAN]),
        ("Dupond Jean", [], [JEAN]),
        ("Anna Lee", [], [ANN]),
        ("Martin Léa", [], [LEA_A, LEA_B]),
        ("Martin Léa 2", [], [LEA_A, LEA_B]),
        ("lmartin-2", [], [LEA_A, LEA_B]),
        ("Dupont Jean B", [], [JEAN]),
        ("Dupont Jean 20003", [], [JEAN, LUCAS]),
    ],
)
def test_only_an_exact_id_or_a_whole_name_is_a_match(desk, label, authors, asked):
    desk.put({"list.csv": ROSTER, f"class/{label}/tp.pdf": ""})
    assert list(owners(desk, "class", roster="list.csv")) == authors
    flags = [student["flags"] for student in desk.results["students"]]
    assert [n for n, own in enumerate(flags) if "possible-work" in own] == asked
    assert [n for n, own in enumerate(flags) if "shared" in own] == (
        authors if (authors + asked)[1:] else []
    )
    assert len(flags) == 7 + (not authors)


def test_the_teacher_answers_the_question_and_decisions_follow_the_work(desk):
    desk.put({"list.csv": ROSTER, "class/Dupont Jean-Pierre/tp.pdf": "", "class/lblanc/tp.pdf": ""})
    desk.grade("class", roster="list.csv")
    assert "<code>author: dupont-jean</code> under dupont-jean-pierre" in desk.text("index.html")
    desk.decide(
        "  dupont-jean-pierre: {author: dupont-jean, mark: 9}\n"
        "  lblanc: {author: [lblanc, alee-ann, nobody]}\n"
    )
    assert owners(desk) == {JEAN: ["Dupont Jean-Pierre"], LUCAS: ["lblanc"], ANN: ["lblanc"]}
    assert (desk.marks()["dupont-jean"], len(desk.rows)) == ((9,), 7)
    assert "had no effect: nobody" in desk.said
    desk.decide("  dupont-jean-pierre: {mark: 9}\n")
    marks = desk.marks()
    assert (marks["dupont-jean"][0], marks["dupont-jean-pierre"]) == (None, (9, "unmatched"))


@pytest.mark.parametrize("column", ["Groupe", "Courriel", "Né le"])
def test_namesakes_keep_their_decisions_when_the_roster_is_sorted(desk, column):
    def roster(*cells):
        rows = (f"{n};MARTIN;Léa;{cell}\n" for n, cell in enumerate(cells, 1))
        desk.put({"list.csv": f"N°;Nom;Prénom;{column}\n" + "".join(rows)})

    roster("a", "b")
    desk.put({"class/Intrus/tp.pdf": ""})
    assert list(desk.grade("class", roster="list.csv")) == [
        "martin-lea-a",
        "martin-lea-b",
        "intrus",
    ]
    desk.decide("  martin-lea-a: {mark: 5}\n  martin-lea-b: {mark: 15}\n")
    roster("c", "b", "a")
    desk.grade()
    assert desk.text("gradebook.csv").split("\n")[1:4] == [
        "1;MARTIN;Léa;c;",
        "2;MARTIN;Léa;b;15",
        "3;MARTIN;Léa;a;5",
    ]


def test_a_decision_stays_with_someone_who_changes_group_or_spelling(desk):
    desk.put({"list.csv": "Nom;Groupe;Login\nAda;A;\nDupond Zoé;A;zd1\n", "class/x/tp.pdf": ""})
    desk.decide("  ada: {mark: 5}\n  Zoé Dupond: {mark: 6}\n")
    desk.grade("class", roster="list.csv")
    desk.put({"list.csv": "Nom;Groupe;Login\nDupont Zoé;B;zd1\nAda;B;\n"})
    marks = desk.marks()
    assert (marks["ada"], marks["dupond-zoe"]) == ((5, "regrouped"), (6,))


def test_a_name_respelt_with_no_id_to_vouch_for_it_is_a_question(desk):
    desk.put({"list.csv": "Nom\nDupond Zoé\nNoir Emma\n", "class/zoe-dupond/tp.pdf": ""})
    desk.decide("  zoe-dupond: {mark: 5}\n  noir-emma: {mark: 6}\n")
    desk.grade("class", roster="list.csv")
    desk.put({"list.csv": "Nom\nDupont Zoé\nNoire Emma\n"})
    assert desk.marks() == {
        "dupont-zoe": (None, "missing", "possible-work"),
        "noire-emma": (None, "missing", "unused-override"),
        "zoe-dupond": (5, "unmatched"),
    }


def test_an_absent_student_keeps_their_id_when_they_hand_in(desk):
    desk.put({"list.csv": "Nom;Prénom\nMOREAU;Jade\nROUX;Inès\n", "class/ines-roux/tp.pdf": ""})
    desk.decide("  moreau-jade: {mark: 11}\n")
    desk.grade("class", roster="list.csv")
    desk.put({"class/jade-moreau/tp.pdf": ""})
    (desk.folder / "class/ines-roux").rename(desk.folder / "class/ROUX Inès")
    assert owners(desk, "class") == {0: ["jade-moreau"], 1: ["ROUX Inès"]}
    assert desk.marks() == {"moreau-jade": (11,), "ines-roux": (None, "no-program")}


@pytest.mark.parametrize("roster", [None, "list.csv"])
def test_a_late_lookalike_takes_neither_the_id_nor_the_decision(desk, roster):
    desk.put({"list.csv": "Nom\nMartin Léa\n", "class/Martin_Léa/notes.txt": "1"})
    desk.decide("  martin-lea: {mark: 11}\n")
    desk.grade("class", roster=roster)
    desk.put({"class/Martin Lea/notes.txt": "2"})
    students = desk.grade("class")
    assert {
        i: (s["mark"], s["entries"][0]["entry"], s["flags"][-1]) for i, s in students.items()
    } == {
        "martin-lea": (11, "Martin_Léa", "possible-work" if roster else "same-name"),
        "martin-lea-2": (None, "Martin Lea", "unmatched" if roster else "same-name"),
    }
    desk.decide("  martin-lea-2: {author: martin-lea}\n")
    assert owners(desk) == owners(desk) == {0: ["Martin Lea", "Martin_Léa"]}


def test_without_a_roster_a_renamed_folder_keeps_its_id_or_raises_a_question(desk):
    desk.put(
        {"class/Ana Arno/notes.txt": "1", "class/tp-x/notes.txt": "2", "class/Bo/notes.txt": "3"}
    )
    desk.decide("  ana-arno: {mark: 1}\n  tp-x: {mark: 2}\n")
    desk.grade("class")
    (desk.folder / "class/Ana Arno").rename(desk.folder / "class/arno_ana_v2")
    (desk.folder / "class/tp-x").rename(desk.folder / "class/Zoé Noir")
    marks = desk.marks("class")
    assert (marks["ana-arno"], marks["zoe-noir"]) == ((1,), (None, "no-program", "unused-override"))
    assert desk.results["unused_overrides"] == ["tp-x"]


def test_work_renamed_beyond_recognition_is_offered_to_its_last_author(desk):
    desk.put({"list.csv": ROSTER, "class/lblanc/notes.txt": "1"})
    desk.grade("class", roster="list.csv")
    (desk.folder / "class/lblanc").rename(desk.folder / "class/xyz")
    assert desk.marks()["lblanc"] == (None, "missing", "possible-work")


def test_a_roster_given_later_keeps_the_ids(desk):
    desk.put({"list.csv": ROSTER, "class/tp1-lucas-blanc/tp.pdf": "", "class/Bo/tp.pdf": ""})
    desk.decide("  tp1-lucas-blanc: {mark: 3}\n")
    desk.grade("class")
    student = desk.grade(roster="list.csv")["tp1-lucas-blanc"]
    assert (student["name"], student["mark"], student["flags"]) == ("BLANC Lucas", 3, [])


def test_folders_of_groups_tell_namesakes_apart(desk):
    desk.put({"list.csv": ROSTER})
    desk.put({f"class/{name}/tp.pdf": "" for name in ("Groupe B/Martin Léa", "A/Martin Léa")})
    assert owners(desk, "class", roster="list.csv") == {
        LEA_A: ["A/Martin Léa"],
        LEA_B: ["Groupe B/Martin Léa"],
    }


TEAMS = {
    1: ("Élise Dupont", "Inès & Tom"),
    2: ("Tom Petit", "Léa/Hugo_2"),
    3: ("Zoé Noir", "TD 2 Groupe 1"),
    4: ("Max Vert", "TD 1 Groupe 2"),
    5: ("Noé Blanc", "TD 1 Groupe 2"),
    6: ("Ada Gris", "A/B"),
    7: ("Eva Bleu", "AB"),
}


def test_teams_are_never_joined_on_numbers(desk):
    folders = {"Inès amp; Tom": 2, "LéaHugo 2": 1, "TD 1 Groupe 2": 3, "AB": 6, "Renamed since": 7}
    lines = (line(n, name, group=group) for n, (name, group) in TEAMS.items())
    files = {moodle(name, n, "tp.pdf"): "" for name, n in folders.items()}
    desk.put({"sheet.csv": worksheet(*lines, teams=True), "class.zip": zipped(files)})
    found = owners(desk, "class.zip", roster="sheet.csv")
    assert {n + 1: entries[0].split("_")[0] for n, entries in found.items()} == {
        1: "Inès amp; Tom",
        2: "LéaHugo 2",
        4: "TD 1 Groupe 2",
        5: "TD 1 Groupe 2",
    }
    desk.decide("  4: {mark: 3, comment: Private}\n")
    desk.grade()
    shutil.unpack_archive(desk.out / "moodle-feedback.zip", desk.folder / "pages")
    pages = {
        page.name.split("_")[1]: page.read_text() for page in (desk.folder / "pages").iterdir()
    }
    assert sorted(pages) == ["1", "2", "3"]
    assert "Tom Petit" in pages["1"]
    assert "Élise Dupont" in pages["2"]
    assert "TD 1 Groupe 2" in pages["3"]
    assert "Private" not in pages["3"]


def test_older_moodles_give_each_member_a_copy(desk):
    sheet = worksheet(
        line(1, "Ada Gris", group="Rouge"), line(2, "Eva Bleu", group="Rouge"), teams=True
    )
    files = {moodle("Rouge-Eva Bleu", 2, "tp.pdf"): "", moodle("Vert", 1, "tp.pdf"): ""}
    desk.put({"sheet.csv": sheet, "class.zip": zipped(files)})
    assert list(owners(desk, "class.zip", roster="sheet.csv")) == [1]


def test_an_id_under_a_strangers_name_is_a_question(desk):
    sheet = worksheet(*(line(n, name) for n, (name, _) in TEAMS.items()))
    names = {"Rouge": 1, "Tom Grand": 2, "Participant": 3, "mvert Vert Max": 4, "Noé Blanc": 55}
    files = {moodle(name, n, "tp.pdf"): "" for name, n in names.items()}
    desk.put({"sheet.csv": sheet, "class.zip": zipped(files)})
    assert list(owners(desk, "class.zip", roster="sheet.csv")) == [1, 2, 3]
    marks = desk.marks()
    assert (marks["2"][-1], marks["5"][-1]) == ("name-differs", "possible-work")


def test_teams_named_after_their_members_are_not_taken_for_participants(desk):
    sheet = worksheet(*(line(n, name) for n, (name, _) in TEAMS.items()))
    files = {moodle(name, n, "tp.pdf"): "" for name, n in {"Tom et Zoé": 2, "Dupont": 1}.items()}
    desk.put({"sheet.csv": sheet, "class.zip": zipped(files)})
    assert owners(desk, "class.zip", roster="sheet.csv") == {}


def test_only_a_whole_title_is_no_part_of_a_name(desk):
    replace_in(
        desk.course / "specs/aire/exercise.yaml", "format: 1", "format: 1\ntitle: Pierre feuille"
    )
    labels = ("Dupont Jean-Pierre", "pierre-feuille-lucas-blanc")
    desk.put({"list.csv": ROSTER} | {f"class/{label}/tp.pdf": "" for label in labels})
    assert list(owners(desk, "class", roster="list.csv")) == [LUCAS]


def test_a_shared_prefix_is_a_title_and_a_login_that_is_a_first_name_is_no_id(desk):
    desk.put({"list.csv": "Nom;Login\nLéa Roux;lea\nLéa Gris;lg1\nBo Vert;bv1\nCy Noir;cn1\n"})
    desk.put({f"clones/hello-world-{login}/tp.pdf": "" for login in ("lea", "bv1", "cn1")})
    desk.put({f"class/{name}-Marie/tp.pdf": "" for name in ("Roux Léa", "Gris Léa", "Vert Bo")})
    assert list(owners(desk, "clones", "class", roster="list.csv")) == [2, 3]


def test_vpl_numbers_are_not_participants(desk):
    sheet = worksheet(line(7, "Ada Gris"), line(8, "Eva Bleu"))
    files = {"Bleu Eva 7 ebleu/2026-10-05-10-00-00/tp.pdf": ""}
    desk.put({"sheet.csv": sheet, "vpl.zip": zipped(files)})
    assert owners(desk, "vpl.zip", roster="sheet.csv") == {1: ["Bleu Eva 7 ebleu"]}


NUMBERED = "Nom;Matricule;Login\nAda Gris;101;\nBo Vert;2026;info\nCy Noir;20261234;\n"


@pytest.mark.parametrize(
    ("entry", "authors"),
    [
        ("101/tp.pdf", [0]),
        ("101 (2).pdf", [0]),
        ("Gris Ada 101/tp.pdf", [0]),
        ("tp1_20261234/tp.pdf", [2]),
        ("info 101/tp.pdf", []),
        ("101-final/tp.pdf", []),
        ("aire_101.pdf", []),
        ("exo 101.pdf", []),
        ("exo 100 et 101/tp.pdf", []),
        ("2026-10-05/tp.pdf", []),
        ("20261234 tp 101/tp.pdf", []),
        ("info tp2/tp.pdf", []),
    ],
)
def test_a_short_number_beside_another_word_is_a_question(desk, entry, authors):
    desk.put({"list.csv": NUMBERED, f"class/{entry}": "", "class/Zed/tp.pdf": ""})
    assert list(owners(desk, "class", roster="list.csv", assignment="week")) == authors
