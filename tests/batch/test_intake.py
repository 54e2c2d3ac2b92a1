"""Who seems to have handed in what, and what a roster says. Nothing is graded here."""

import io
import tarfile
import unicodedata

import openpyxl
import pytest
from classroom import zipped

from graders.batch.folder.settings import clues_from
from graders.batch.intake.division import divide
from graders.batch.intake.online_text import as_program
from graders.batch.intake.roster import Person, Roster
from graders.batch.intake.source import Source
from graders.errors import InputError


def divided(names, text="", several=False, known=()):
    clues = clues_from([], [Person(name=name) for name in known], ["aire", "tri"], several)
    return divide(Source("class.zip", sorted(names), lambda *_: text.encode()), clues)


def people(*names, **more):
    entries = divided(names, **more).bundles
    return {e.handin.natural_id: (e.handin.name, sorted(e.files)) for e in entries}


@pytest.mark.parametrize("wrapper", ["", "Cours-TP2-17/"])
@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(wrapper, joint):
    assert people(
        f"{wrapper}Élise Dupont_4821_assignsubmission_file{joint}tp.py",
        f"{wrapper}Élise Dupont_77_assignsubmission_file{joint}tp.py",
        f"{wrapper}Noé Petit_5_assignsubmission_onlinetext{joint}onlinetext.html",
        f"{wrapper}Groupe par défaut_assignsubmission_file{joint}tp.py",
    ) == {
        "4821": ("Élise Dupont", ["tp.py"]),
        "77": ("Élise Dupont", ["tp.py"]),
        "5": ("Noé Petit", []),
        "groupe-par-defaut": ("Groupe par défaut", ["tp.py"]),
    }


def test_canvas():
    names = [
        "dupontélise_LATE_12_900_tp.py",
        "dupontélise_LATE_12_1001_tp-1.py",
        "LATE_anon_aB3_7_tp.py",
        "petitnoé_13_text.html",
    ]
    found = {entry.handin.natural_id: entry for entry in divided(names).bundles}
    assert found["12"].files == {"tp.py": names[1]}
    assert {i: (e.handin.late, e.handin.resubmitted, e.online_text) for i, e in found.items()} == {
        "12": (True, True, ""),
        "anon-ab3": (True, False, ""),
        "13": (False, False, names[3]),
    }
    numbered = people("ada_1_7_exo-1.py", "ada_1_8_exo-2.py", several=True)
    assert numbered == {"1": ("ada", ["exo-1.py", "exo-2.py"])}
    assert len(people("dupont_2026_10_tp.py", "martin_2026_10_tp.py")) == 2


@pytest.mark.parametrize("counters", [("", ""), ("1/2 ", "  2/2 ")])
def test_capytale(counters):
    report = "Créé le 5/10\n{}Élise Dupont (1G2) : rendu\n{}Élise Dupont (1G3) : corrigé (12)\n"
    names = ("dupont_elise.py", "dupont_elise(1).py", "mes_outils.py", "rapport.txt")
    division = divided(names, report.format(*counters))
    assert [(e.handin.natural_id, e.handin.name) for e in division.bundles] == [
        ("dupont-elise", "Élise Dupont"),
        ("dupont-elise-1", "Élise Dupont"),
    ]
    assert division.ignored == {"mes_outils.py": "shared", "rapport.txt": "not-work"}


def test_vpl_gives_the_last_save():
    assert people(
        "De La Tour Anne 12 atour/2026-10-01-10-00-00/old.py",
        "De La Tour Anne 12 atour/2026-10-02-09-00-00/aire.py",
        "De La Tour Anne 12 atour/2026-10-02-09-00-00.ceg/execution.txt",
        "Errors.txt",
    ) == {"atour": ("De La Tour Anne", ["aire.py"])}


def test_blackboard_with_underscores_everywhere():
    stem = "TP_1_{}_tentative_2026-10-01-10-00-00".format
    names = [stem(login) + end for login in ("a_arno", "bbrice") for end in (".txt", "_my_tp.py")]
    assert people(*names, text="Nom : Ana Arno (a_arno)\n") == {
        "a-arno": ("Ana Arno", ["my_tp.py"]),
        "bbrice": ("bbrice", ["my_tp.py"]),
    }


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["TP/Noé/a.py", "TP/jade.py.txt", "TP/Max.pdf", "TP/notes.csv", "list.csv"], ["Max", "Noé", "jade"]),
        (["Noé/exo1.py", "Noé/exo 2.py", "Noé/src/tri.py"], ["Noé"]),
        (["Ana Arno/calcul.py", "Ana Arno/outils.py"], ["Ana Arno"]),
        (["TP/Groupe 1/tri.py", "TP/Groupe 2/tri.py"], ["Groupe 1", "Groupe 2"]),
        (["submission_41/tri.py", "tp-20417/tri.py"], ["submission 41", "tp-20417"]),
        (["retards/Noé.py"], ["Noé"]),
        (["exo1.py", "exo2.py"], ["class"]),
        (["aire/Noé.py", "tri/Noé.py", "tri/Max.py"], ["Max", "Noé"]),
        (["petit_noe_exo1.py", "petit_noe_exo_2.py", "tri-max.py"], ["max", "petit noe"]),
        (["Ana_1_assignsubmission_file/a.py", "Sent by mail/a.py"], ["Ana", "Sent by mail"]),
        (["Max/Ana_1_assignsubmission_file_a.py", "Noé/a.py", "Zoé/a.py"], ["Max", "Noé", "Zoé"]),
    ],
)  # fmt: skip
def test_who_is_a_student(names, expected):
    assert [
        name for name, _ in people(*names, several=True, known=["Arno Ana"]).values()
    ] == expected


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


@pytest.mark.parametrize("source", ["class", "class.zip", "class.tar.gz"])
def test_every_entry_is_accounted_for(desk, source):
    names = [
        "Ada/tp.pdf",
        "Bob/.hidden",
        "Cy/pyvenv.cfg",
        "Cy/bin/activate.py",
        "notes.csv",
        ".git/HEAD",
    ]
    files = dict.fromkeys(names, "")
    desk.put({f"class/{name}": "" for name in files})
    desk.put(
        {"class.zip": zipped(files | {"Di/": ""}), "class.tar.gz": tarred(files | {"Di/.keep": ""})}
    )
    (desk.folder / "class/Di").mkdir()
    (desk.folder / "class/Eve").symlink_to("Ada")
    assert list(desk.grade(source)) == ["ada", "bob", "cy", "di"]
    assert {entry["entry"]: entry["reason"] for entry in desk.results["ignored"]} == {
        ".git": "clutter",
        "notes.csv": "not-work",
    } | ({"Eve": "not-followed"} if source == "class" else {})
    assert f"{source}/notes.csv" in desk.said


def test_class_zips_inside_a_zip_with_old_name_encodings(desk):
    first = zipped({"No@ Petit_1_assignsubmission_file/tp.pdf": ""})
    second = zipped({unicodedata.normalize("NFD", "Inès Roux_2_assignsubmission_file/tp.pdf"): ""})
    inside = {"export/a.zip": first.replace(b"No@", "Noé".encode("cp850")), "export/b.zip": second}
    desk.put({"class.zip": zipped(inside)})
    assert {i: s["name"] for i, s in desk.grade("class.zip").items()} == {
        "1": "Noé Petit",
        "2": "Inès Roux",
    }


@pytest.mark.parametrize(
    "html",
    [
        "<html><head><title>x</title></head><body><pre>if a &lt; 1:\r\n    b\n</pre></body></html>",
        "<p>if a &lt; 1:</p>\n<p>&nbsp; &nbsp; b</p>",
        "<h1>TP: Ada</h1>\n<div><p dir='ltr'><span>if</span> a &lt; 1:<br>\n\xa0\xa0\xa0 b<br></p></div>",
    ],
)
def test_online_text(html):
    assert as_program(html) == ("onlinetext.py", b"if a < 1:\n    b\n")


@pytest.mark.parametrize(
    "data",
    [
        "Nom;Prénom\r\nD'ARC;Élise\r\nPETIT;Noé\r\n".encode("cp1252"),
        "Classe 1G2\n\nN°\tÉlève\n1\tD'ARC Élise\n\n2\tPETIT Noé\n".encode("utf-16"),
        'sep=;\n"Nom complet";Groupe\n"D\'ARC  Élise ";A\nPETIT Noé;B\nTotal;2\n'.encode(
            "utf-8-sig"
        ),
        "D'ARC Élise\nPETIT Noé".encode(),
        "Nom\nD'ARC Élise\0\n---\nPETIT Noé\n".encode(),
        None,
    ],
)
def test_rosters_however_excel_saved_them(tmp_path, data):
    path = tmp_path / "roster"
    if data:
        path.write_bytes(data)
    else:
        book = openpyxl.Workbook()
        for row in (["Liste"], [], ["Prénom", "NOM"], ["Élise", "D'ARC"], ["Noé", "PETIT"]):
            book.active.append(row)
        book.save(path)
    roster = Roster(path)
    assert [person.name for person in roster.people] == ["D'ARC Élise", "PETIT Noé"]
    if data:
        assert roster.table.rewritten({}) == data


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"a,b,c\n1,2,3", "no-name-column"),
        (b"Student,ID,Section\nA,1,x\nB,1,x", "repeated-id"),
        (b"Nom\n", "empty-roster"),
        (b"PK\x03\x04", "bad-roster"),
    ],
)
def test_an_unclear_roster_is_refused(tmp_path, data, code):
    (tmp_path / "roster.csv").write_bytes(data)
    with pytest.raises(InputError) as caught:
        Roster(tmp_path / "roster.csv")
    assert caught.value.code == code


def test_ids_that_a_spreadsheet_took_for_quantities(tmp_path):
    (tmp_path / "book.csv").write_text(
        "STUDENT;ID;SECTION\nA;12,0;x\nB;1 234;x\nC;5,678;x\nD;1,2E+11;x"
    )
    people = Roster(tmp_path / "book.csv").people
    assert [person.keys["canvas"] for person in people] == ["12", "1234", "5678"]
