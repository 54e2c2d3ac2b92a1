"""Runs on which the solution crashes. If a class agrees on a result there, the teacher is asked."""

import re
from collections.abc import Iterable

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.literals import Literals
from graders.checks.dialogue.player import Played
from graders.text import printable
from graders.values.traits import is_about_spelling

_MOST, _LONGEST = 3, 76
_BREAK, _NOTHING = " ⏎ ", '""'
_FAR_OUT = (": large", ": small", ": long", ": miscounted", ": unseen", "argv: length")


def worth_asking(cases: Iterable[Case]) -> list[Case]:
    """The shortest for each trait. Nobody expects a result for what is mistyped."""
    shortest: dict[tuple[str, ...], Case] = {}
    for case in sorted(cases, key=lambda case: (len(case.traits), case.size)):
        is_odd = any(is_about_spelling(trait) or trait.endswith(_FAR_OUT) for trait in case.traits)
        if len(case.traits) < 2 and not (is_odd or case.sizes or case.written):
            shortest.setdefault(case.traits, structs.replace(case, standing="unanswered"))
    return [*shortest.values()][:_MOST]


def result_of(case: Case, played: Played) -> str:
    """What a program ends on in place of the crash. Empty unless an answer can hold all of it."""
    own = played.case
    if played.dialogue.is_broken or own.status != 0 or own.written:
        return ""
    if len(own.outputs) != len(case.outputs):
        return ""
    text = _BREAK.join(map(str.rstrip, own.outputs[-1].rstrip().split("\n"))) or _NOTHING
    return text if len(text) <= _LONGEST and text == printable(text) else ""


def with_result(case: Case, result: str, solution: Literals) -> Case:
    """One that is only a sentence, and none of the solution's, is a refusal in anybody's words."""
    text = "" if result == _NOTHING else result.replace(_BREAK, "\n") + "\n"
    is_own = result in map(str.strip, solution.strings)
    is_refusal = any(map(str.isalpha, text)) and not (is_own or re.search(r"\d", text))
    refused = [len(case.outputs) - 1] * is_refusal
    return structs.replace(case, outputs=[*case.outputs[:-1], text], status=0, refused=refused)


def words_in_results(cases: Iterable[Case]) -> list[str]:
    """They are wording, as the solution's own strings are."""
    texts = (case.outputs[-1] for case in cases if case.error)
    return [piece for text in texts for piece in re.split(r"[\d\n]+", text) if piece.strip()]
