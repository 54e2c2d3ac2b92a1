"""What a roster's columns hold, from their headings or their order."""

import re
from collections.abc import Callable

from graders.batch.names import words

# English and French first, then German, Spanish, Italian, Portuguese and Dutch.
_MODIFIED = "(last modified|derniere modification|zuletzt geandert|ultima modifica(cion|cao)?|laatst gewijzigd)"
_GRADE = "grade|note|bewertung|calificacion|valutazione|voto|nota|cijfer"
_HEADINGS = {
    "identifier": "identifier|identifiant|identificador|identificativo|identificatie",
    "id": "id|numero|no|n|matricule|code permanent|student (id|number)|id number|ine"
    "|(numero|no|n) (d ?)?(etudiant|identification)|matrikelnummer|sid|org ?defined ?id",
    "full": "full name|nom complet|student( name)?|eleves?|etudiante?s?|nom (et )?prenom|prenom (et )?nom"
    "|vollstandiger name|nombre completo|nome completo|volledige naam",
    "last": "noms?( de famille)?|names?|last ?name|surname|family name|nachname|apellidos?( s)?|cognome",
    "first": "prenoms?|first ?name|given name|vorname|nombre|nome",
    "email": "(adresse )?(de )?(courriel|e ?mail|mail|mel)( address| adresse)?|direccion de correo"
    "|indirizzo e ?mail|endereco de e ?mail|e ?mailadres",
    "login": "(sis )?login( id)?|user ?name|github( username)?|nom dutilisateur|anmeldename",
    "group": "groupe?|gruppe|grupo|gruppo|groep",
    "class": "classe?|section|division",
    "status": "status|statut|estado|stato",
    "grade": _GRADE,
    "maximum": "maximum grade|note maximale|bestwertung|(calificacion|nota) maxima"
    "|(voto|valutazione) massim[oa]|maximum ?cijfer",
    "scale": "scale|bareme|skala|bewertungsskala|escala|scala|schaal",
    "changeable": "grade can be changed|la note peut etre modifiee|bewertung kann geandert werden"
    "|la calificacion puede ser cambiada",
    "due": "due date|date limite|date de remise|falligkeitsdatum|fecha de entrega",
    "graded": f"{_MODIFIED} ({_GRADE})",
    "submitted": f"{_MODIFIED} (?!({_GRADE})$).+",
    "text": "online text|texte en ligne|texteingabe online|texto en linea|testo online",
    "comments": "feedback comments|feedback par commentaires|feedback als kommentar|kommentare?"
    "|comentarios de (retroalimentacion|feedback)|commenti( di feedback)?|feedback ?opmerkingen",
}
_PARTICIPANT = re.compile(r"\D{2,}\d+")
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def columns_of(headings: list[str], rows: list[list[str]]) -> dict[str, int]:
    """By role, if `headings` is the row of headings. `rows` are those below it."""
    named = _by_heading(headings)
    rows = [row for row in rows if len(row) >= len(headings) and any(row) and row != headings]
    found = _by_order(headings, rows)
    if "grade" in named:  # In a known language, a group would have been recognised.
        found.pop("group", None)
    if addresses := [n for n in range(found.get("grade", 0)) if _all(_ADDRESS.fullmatch, rows, n)]:
        found = {role: n for role, n in found.items() if n != addresses[0]}
        found["email"] = addresses[0]
    return found | named


def _by_heading(headings: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for index, cell in enumerate(headings):
        text = " ".join(words(cell))
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, text):
                found.setdefault(role, index)
    return found


def _by_order(headings: list[str], rows: list[list[str]]) -> dict[str, int]:
    """Those of a Moodle worksheet in any language, from the order in which Moodle writes them."""
    dated = [n for n, text in enumerate(headings) if re.search(r"\S\s*[(（].+[)）]$", text)]
    if not (rows and dated) or _PARTICIPANT.fullmatch(headings[0]):
        return {}
    if not _all(_PARTICIPANT.fullmatch, rows, 0):
        return {}
    maximum = max((n for n in range(2, dated[-1]) if _is_maximum(rows, n)), default=None)
    return _around_the_grade(headings, rows, maximum, dated) if maximum else {}


def _around_the_grade(
    headings: list[str], rows: list[list[str]], maximum: int, dated: list[int]
) -> dict[str, int]:
    grade = maximum - 1
    status = _status_column(rows, grade)
    optional = {
        "full": 1 if status != 1 and grade > 2 else None,
        "status": status,
        "group": grade - 1 if status == grade - 2 else None,
        "submitted": dated[-2] if dated[1:] else None,
        "comments": dated[-1] + 1 if len(list(filter(None, headings))) == dated[-1] + 2 else None,
    }
    found = {"identifier": 0, "grade": grade, "maximum": maximum, "graded": dated[-1]}
    return found | {role: n for role, n in optional.items() if n}


def _is_maximum(rows: list[list[str]], column: int) -> bool:
    first = rows[0][column]
    return bool(re.fullmatch(r"\d+([.,٫]\d\d?)?", first)) and _all(first.__eq__, rows, column)


def _status_column(rows: list[list[str]], grade: int) -> int | None:
    """Its sentences have dashes between them, and in some versions after them too."""
    dashes = {n: sum(" -" in row[n] for row in rows) for n in range(1, grade)}
    return max((n for n in dashes if dashes[n]), key=dashes.__getitem__, default=None)


def _all(test: Callable[[str], object], rows: list[list[str]], column: int) -> bool:
    return all(test(row[column]) for row in rows)
