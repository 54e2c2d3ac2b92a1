"""What a function prints, against what the solution's does: values and drawings, not wording."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from graders.checks.dialogue import output_profile
from graders.checks.dialogue.braces import in_order_of
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.literals import Literals, literals_of
from graders.checks.dialogue.reader import Reading
from graders.running.dialogue import Run
from graders.text import fold
from graders.tokens import tokens, trimmed


class Printed:
    def __init__(self, given: Mapping[str, str]) -> None:
        """For each text that the solution prints, the words that it was given. A kit has no source."""
        self._given = given

    @cached_property
    def _profile(self) -> output_profile.OutputProfile:
        return output_profile.learn([*map(_case, self._given)], _frequent(self._given))

    def differs(
        self, expected: str, got: str, student: Mapping[str, bytes], given: str = ""
    ) -> bool:
        """`given` is the call, whose arguments the student's sentence may repeat."""
        got = in_order_of(expected, got)
        if trimmed(expected) == trimmed(got):
            return False
        if not expected.strip() or not got.strip():
            return True
        cases = _case(expected, given), _case(got, given)
        wanted, shown = (next(case.parts()) for case in cases)
        own = output_profile.unknown(literals_of(student))
        return Reading((wanted, shown), cases, (self._profile, own)).difference is not None


def _case(text: str, given: str = "") -> Case:
    return Case(run=Run(arguments=(given,) * bool(given)), outputs=[text], status=0)


def _frequent(texts: Mapping[str, str]) -> Literals:
    """Its own words are those that it always prints, or often without having been given them."""
    counts: Counter[tuple[str, str]] = Counter()
    unprompted: Counter[str] = Counter()
    for text, given in texts.items():
        found = {(t.kind, t.text) for t in tokens(text.replace("\n", " "))}
        keys = {token.key for token in tokens(given)}
        counts.update(found)
        unprompted.update(word for _, word in found if fold(word) not in keys)
    often, spoken = min(len(texts), max(2, len(texts) // 4)), sum(map(bool, texts))
    return Literals(
        [
            text
            for (kind, text), count in counts.items()
            if kind == "word" and count >= often and (count == spoken or unprompted[text] > 1)
        ],
        [
            text
            for (kind, text), count in counts.items()
            if kind == "number" and count == len(texts) > 1
        ],
    )
