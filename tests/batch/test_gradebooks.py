"""What goes back to a platform. The marks come from overrides, so that nothing needs grading."""

import csv

import openpyxl
import pytest
from classroom import line, moodle, worksheet, zipped

from graders.errors import InputError

PEOPLE = {1: "Élise Dupont", 2: "=Noé Petit", 3: "Inès Roux"}


@pytest.fixture
def desk(desk):
    desk.put({"class.zip": zipped({moodle(name, n, "tp.pdf"): "" for n, name in PEOPLE.items()})})
    desk.decide("  1: {mark: 12.5}\n  2: {mark: 0}\n")
    return desk


def test_moodle_gets_no_cell_that_we_did_not_change(desk):
    desk.put({"sheet.csv": worksheet(*(line(n, name, grade="7.00") for n, name in PEOPLE.items()))})
    desk.decide('  1: {mark: 12.5}\n  2:\n    mark: 0\n    comment: a<b \\ "c"\n')
    desk.grade("class.zip", roster="sheet.csv")
    marks, comments = desk.table(), desk.table("gradebook-comments.csv")
    assert [(row[0], row[3], row[-1]) for row in marks] == [
        ("Identifier", "Grade", "Last modified (grade)"),
        ("Participant 1", "12.5", "-"),
        ("Participant 2", "0", "-"),
    ]
    assert comments == [
        [*marks[0], "Feedback comments"],
        [*marks[2], "<p>a&lt;b &#92; &quot;c&quot;</p>"],
    ]
    assert "skip a mark of 0. Check these after the upload: =Noé Petit." in desk.said


def test_our_own_tables_run_no_formula(desk):
    desk.grade("class.zip", scale=10)
    assert [row[1:3] for row in desk.table("marks.csv")[1:]] == [
        ["Élise Dupont", "6.25"],
        ["Inès Roux", ""],
        ["'=Noé Petit", "0"],
    ]
    sheet = openpyxl.load_workbook(desk.out / "marks.xlsx").active
    assert (sheet["B4"].data_type, sheet["C2"].value, sheet["C3"].value) == ("s", 6.25, None)
    assert desk.text("marks-to-paste.txt") == "Élise Dupont\t6,25\nInès Roux\t\n'=Noé Petit\t0\n"


@pytest.mark.parametrize(
    ("prefix", "headings"),
    [
        ("Participant", "Identifiant;Nom complet;Statut;Note;Note maximale;"
         "Dernière modification (travail remis);Dernière modification (note);Feedback par commentaires"),
        ("Teilnehmer/in", "ID;Vollständiger Name;Status;Bewertung;Bestwertung;"
         "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar"),
        ("Participante", "Identificador;Nombre completo;Estado;Calificación;Calificación máxima;"
         "Última modificación (entrega);Última modificación (calificación);Comentarios de retroalimentación"),
        ("Uczestnik ", "Identyfikator;Imię i nazwisko;Stan;Ocena;Maksymalna ocena;"
         "Zmiana (praca);Zmiana (ocena);Komentarz zwrotny"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_any_worksheet_goes_back_as_moodles_own_csv(desk, prefix, headings, suffix):
    rows = [
        headings,
        *(f"{prefix}{n};{name.strip('=')};Ok - ;;10,00;-;-;Old" for n, name in PEOPLE.items()),
    ]
    desk.put({"sheet.csv": "\r\n".join(rows)})
    book = openpyxl.Workbook()
    for row in csv.reader(rows, delimiter=";"):
        book.active.append(row)
    book.save(desk.folder / "sheet.xlsx")
    desk.grade("class.zip", roster=f"sheet.{suffix}")
    assert desk.table() == [
        headings.split(";")[:-1],
        [f"{prefix}1", "Élise Dupont", "Ok -", "6.25", "10,00", "-", "-"],
        [f"{prefix}2", "Noé Petit", "Ok -", "0", "10,00", "-", "-"],
    ]


def test_a_scale_is_mapped_or_refused(desk):
    sheet = worksheet(*(line(n, name) for n, name in PEOPLE.items())).replace(
        "Maximum grade", "Scale"
    )
    desk.put({"sheet.csv": sheet.replace("20.00", "Non acquis   En cours   Acquis")})
    for levels in (None, (8,), (14, 8)):
        with pytest.raises(InputError, match="for example --levels 7,13"):
            desk.grade("class.zip", roster="sheet.csv", levels=levels)
    desk.grade("class.zip", roster="sheet.csv", levels=(8, 12.5))
    assert [row[3] for row in desk.table()] == ["Grade", "Acquis", "Non acquis"]


def test_canvas_gets_one_column_and_keeps_an_excuse(desk):
    book = (
        "Student,ID,SIS Login ID,Section,Quiz (1),aire (2),Current Score\n"
        "    Points\xa0Possible,,,,5,100,(read only)\n"
        '"Dupont, Élise",1,e,A,3,,60\n"Petit, Noé",2,n,A,4,EX,80\n"Roux, Inès",3,i,A,5,50,70\n'
    )
    desk.put({"book.csv": book, "canvas/dupontélise_1_9_tp.pdf": "", "canvas/rouge_3_8_tp.pdf": ""})
    marks = desk.marks("canvas", roster="book.csv")
    assert marks == {"1": (12.5,), "2": (0, "excused"), "3": (None, "no-program", "name-differs")}
    assert desk.table() == [
        ["Student", "ID", "SIS Login ID", "Section", "aire (2)"],
        ["Points Possible", "", "", "", "100"],
        ["Dupont, Élise", "1", "e", "A", "62.5"],
        ["Petit, Noé", "2", "n", "A", "EX"],
    ]


@pytest.mark.parametrize(
    ("lang", "row"), [("en", "Dupont Élise,12.5"), ("fr", "Dupont Élise;12,5")]
)
def test_a_list_of_names_alone_is_filled_in_for_the_teachers_spreadsheet(desk, lang, row):
    desk.put({"list.csv": "Name\nDupont Élise\nPetit Noé\n"})
    desk.grade("class.zip", roster="list.csv", lang=lang)
    assert row in desk.text("gradebook.csv").splitlines()


def test_a_plain_list_keeps_every_other_cell(desk):
    head = "Classe 1G2\r\nÉlève;TP1;TP2\r\n"
    desk.put({"list.csv": f'{head}"Dupont Élise";3;\r\nPetit Noé;4;ABS\r\n'.encode("cp1252")})
    desk.grade("class.zip", roster="list.csv", column="tp2")
    filled = f'{head}"Dupont Élise";3;12,5\r\nPetit Noé;4;ABS\r\n'
    assert (desk.out / "gradebook.csv").read_bytes() == filled.encode("cp1252")


@pytest.mark.parametrize(
    ("head", "cell"),
    [
        ("Student,ID,Section", "complete"),
        ("Student,ID,Section", "incomplet"),
        ("Student,ID,Section", "AB"),
        ("Name,Age,Class", "Non acquis"),
    ],
)
def test_a_mark_in_words_is_no_excuse(desk, head, cell):
    desk.put({"book.csv": f"{head},aire\nÉlise Dupont,1,A,{cell}\n"})
    assert desk.marks("class.zip", roster="book.csv")["1"] == (12.5,)
    assert desk.table()[1][-1] == "12.5"


def test_a_column_of_marks_in_words_is_for_other_work(desk):
    desk.put({"book.csv": "Student,ID,Section,Quiz (7)\nÉlise Dupont,1,A,complete\n"})
    desk.grade("class.zip", roster="book.csv")
    assert desk.table()[0][-1] == "aire"
