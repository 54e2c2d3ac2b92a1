"""The bounds that a statement puts on a number by its name: `width` is at least 4, `0 <= i`."""

import re
from collections.abc import Iterator

from graders.languages.routines import MIRRORED

_SIGNS = {
    ">=": r">=|at least|au moins(?: egale? a)?|superieure? ou egale? a|greater than or equal to",
    "<=": r"<=|at most|au plus(?: egale? a)?|inferieure? ou egale? a|less than or equal to",
    ">": r">|(?:strictly )?greater than|strictement superieure? a",
    "<": r"<|(?:strictly )?less than|strictement inferieure? a",
}
_LINK = r"'?(?:[ ,(']|\b(?:is|est|vaut|sera|will be|always|toujours|an?|une?|integer|entier)\b)*"
_NUMBER = r"(-?\d+(?:\.\d+)?|two|deux|three|trois)(?![\d^*]|,\d| ?[-+*/x×] )"
_SPELT = {"two": 2, "deux": 2, "three": 3, "trois": 3}


def bounds_in(clause: str, name: str) -> Iterator[tuple[str, float]]:
    """Each sign and number, with the name on the left. Both texts are folded."""
    clause = clause.replace("≤", "<=").replace("≥", ">=")
    subject = rf"(?<![\w(\[.])(?<![-+*/%] ){re.escape(name)}\b"
    for sign, words in _SIGNS.items():
        for number in re.findall(rf"{subject}{_LINK}(?:{words}) ?{_NUMBER}", clause):
            yield sign, _SPELT.get(number) or float(number)
        for number in re.findall(rf"{_NUMBER} ?{sign} ?{subject}", clause):
            yield MIRRORED[sign], _SPELT.get(number) or float(number)
