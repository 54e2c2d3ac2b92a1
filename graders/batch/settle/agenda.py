"""Which students still need the instructor, and in what order."""

import hashlib

import msgspec

from graders.batch.settle.marks import Row

LIKENESS = ("identical", "similar", "like-reference")
# What blocks a mark comes before what merely deserves a look.
_LAST = {"missing", "missing-exercise", "late", *LIKENESS}
_NO_QUESTION = {"reassigned", "carried-over"}
_ANSWERED_BY_A_DECISION = {"missing-exercise", "shared", "name-differs", "withdrawn", *LIKENESS}
_NEED_A_MARK = ("undecided", "never-starts", "unclear-answer", "grader-fault")


def can_dismiss(row: Row, code: str) -> bool:
    """Work must not be left without a mark, and with nothing to say so."""
    return row.mark is not None or code not in _NEED_A_MARK


def stamp(row: Row, code: str) -> str:
    """A flag that has been dismissed comes back if it says something else, or of other work."""
    phrase = row.flags.get(code) or row.dismissed[code]
    facts = (phrase, [part.result.digest for part in row.parts])
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:6]


def dismiss(row: Row) -> None:
    for code, given in row.override.dismissed.items():
        if code in row.flags and can_dismiss(row, code) and given in ("always", stamp(row, code)):
            row.dismissed[code] = row.flags.pop(code)


def open_flags(row: Row) -> list[str]:
    override, answered = row.override, set(_NO_QUESTION)
    if override.mark is not None or override.adjust or override.comment:
        answered |= _ANSWERED_BY_A_DECISION
    if override.extension:
        answered.add("late")
    return [code for code in row.flags if code not in answered]


def queue_of(rows: list[Row]) -> list[Row]:
    waiting = [(row, set(flags)) for row in rows if (flags := open_flags(row))]
    waiting.sort(
        key=lambda pair: (pair[1] <= _LAST, pair[1] == {"missing"}, pair[0].mark is not None)
    )
    return [row for row, _ in waiting]
