"""Who handed in what, and who they are on the roster. Nothing is graded here."""

import io
import unicodedata
import zipfile

import openpyxl
import pytest
from support import COURSE, edited

from graders.batch import intake, layouts
from graders.batch.likeness import fingerprint
from graders.batch.roster import Roster
from graders.batch.source import opened
from graders.errors import InputError

SOURCE = edited("pari").files["pari.py"]


def people(*names, report=""):
    found = layouts.handins(sorted(names), {"jeu_de_cartes.py"}, lambda _: report)
    return {handin.id: (handin.name, sorted(handin.files)) for handin in found}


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
    found = {handin.id: handin for handin in layouts.handins(names, (), str)}
    assert found["12"].files == {"tp.py": names[1]}
    assert [
        (h.late, h.resubmitted, bool(h.files)) for h in map(found.get, ("12", "anon-ab3", "13"))
    ] == [
        (True, True, True),
        (True, False, True),
        (False, False, False),
    ]


def test_capytale():
    report = "Créé le 5 octobre\nÉlise Dupont (1G2) : rendu\nÉlise Dupont (1G3) : en cours\n"
    found = people(
        "dupont_elise.py", "dupont_elise(1).py", "outils.py", "rapport.txt", report=report
    )
    assert {key: name for key, (name, _) in found.items()} == {
        "dupont-elise": "Élise Dupont",
        "dupont-elise-1": "Élise Dupont",
    }


def test_plain_folders_and_files():
    found = people(
        "TP/Noé/a.py",
        "TP/noe.py.txt",
        "TP/Jade.pdf",
        "TP/notes.csv",
        "TP/jeu_de_cartes.py",
        "TP/李.py",
    )
    assert sorted(name for name, _ in found.values()) == ["Jade", "Noé", "noe", "李"]
    assert len(found) == 4
    assert people("Noé/pari.py", "Noé/jeu_de_cartes.py").keys() == {"noe"}


def test_a_class_zip_inside_a_zip_with_old_name_encodings(tmp_path):
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("No@ Petit_1_assignsubmission_file/tp final (2).py", SOURCE + b"#2")
        archive.writestr("No@ Petit_1_assignsubmission_file/tp final.py", SOURCE)
        archive.writestr(
            unicodedata.normalize("NFD", "Inès Roux_2_assignsubmission_file/PARI.PY"), SOURCE
        )
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr(
            "export/class.zip", inner.getvalue().replace(b"No@", "Noé".encode("cp850"))
        )
    with opened(tmp_path / "class.zip", layouts.is_class) as source:
        found = {
            h.name: intake.program_of(h, source, COURSE.exercise("pari"))
            for h in layouts.handins(source.names, (), str)
        }
    assert {name: (program.entry, others) for name, (program, others) in found.items()} == {
        "Noé Petit": ("tp final (2).py", ["tp final.py"]),
        "Inès Roux": ("PARI.py", []),
    }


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
    handins = [
        layouts.Handin("a", "tp2 noe petit"),
        layouts.Handin("b", "darcélise"),
        layouts.Handin("c", "Noé"),
    ]
    assert [roster.match(handins)[person.row].id for person in roster.people] == ["b", "a"]
    if data:
        assert roster.table.rewritten({}, (), decimal_comma=True) == data


def test_namesakes_match_nobody_by_name(tmp_path):
    (tmp_path / "roster.csv").write_text("Name\nNoé Petit\nNoé Petit\n", encoding="utf-8")
    assert Roster(tmp_path / "roster.csv").match([layouts.Handin("a", "Noé Petit")]) == {}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"a,b,c\n1,2,3", "no-name-column"),
        (b"Nom\n", "empty-roster"),
        (b"PK\x03\x04", "bad-roster"),
    ],
)
def test_an_unclear_roster_is_refused(tmp_path, data, code):
    (tmp_path / "roster.csv").write_bytes(data)
    with pytest.raises(InputError) as caught:
        Roster(tmp_path / "roster.csv")
    assert caught.value.code == code


def test_likeness_ignores_names_comments_and_layout_only():
    disguised = edited(
        "pari", ("ecart", "gap"), ("    return 0", "    return 0  # lost\n\n"), (" == ", "==")
    )
    assert (
        fingerprint(disguised)
        == fingerprint(edited("pari"))
        != fingerprint(edited("pari", ("return 4", "return 3")))
    )
    assert fingerprint(edited("bataille")) == ""
