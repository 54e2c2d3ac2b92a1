"""What a roster's columns hold, from their headings."""

import re

from graders.batch.names import words

# English and French first, then German, Spanish, Italian, Portuguese and Dutch.
_MODIFIED = "(last modified|derniere modification|zuletzt geandert|ultima modifica(cion|cao)?|laatst gewijzigd)"
_GRADE = "grade|note|bewertung|calificacion|valutazione|voto|nota|cijfer"
_HEADINGS = {
    "identifier": "identifier|identifiant|identificador|identificativo|identificatie",
    "id": "id|numero|no|n|matricule|code permanent|student (id|number)|id number|ine"
    "|(numero|no|n) (d ?)?(etudiant|identification)|matrikelnummer",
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
_PARTICIPANT = re.compile(r"\D{4,}\d+")


def columns(headings: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for index, cell in enumerate(headings):
        text = " ".join(words(cell))
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, text):
                found.setdefault(role, index)
    return found


def worksheet_columns(headings: list[str], rows: list[list[str]]) -> dict[str, int]:
    """Those of a Moodle worksheet in any language, from the order in which Moodle writes them."""
    rows = [row for row in rows if len(row) == len(headings) and any(row)]
    dated = [n for n, text in enumerate(headings) if re.search(r"\S\s*[(（].+[)）]$", text)]
    if not (rows and dated and all(_PARTICIPANT.fullmatch(row[0]) for row in rows)):
        return {}
    maximums = [
        n
        for n in range(2, dated[-1])
        if all(re.fullmatch(r"\d+[.,]\d\d", row[n]) and row[n] == rows[0][n] for row in rows)
    ]
    if not maximums:
        return {}
    grade = maximums[-1] - 1
    found = {"identifier": 0, "grade": grade, "maximum": grade + 1, "graded": dated[-1]}
    status = next((n for n in range(1, grade) if all(" -" in row[n] for row in rows)), None)
    if status != 1 and grade > 2:
        found["full"] = 1
    if status:
        found["status"] = status
    if status == grade - 2:
        found["group"] = grade - 1
    if len(dated) > 1:
        found["submitted"] = dated[-2]
    if dated[-1] == len(headings) - 2:
        found["comments"] = len(headings) - 1
    return found
