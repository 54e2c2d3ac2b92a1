"""What a function prints, against what the solution's does: values and drawings, not wording."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from graders.checks.dialogue import habits
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.literals import Literals, literals_of
from graders.checks.dialogue.reading import Reading
from graders.checks.dialogue.tokens import tokens, trimmed
from graders.running.dialogue import Run


class Printed:
    def __init__(self, texts: Sequence[str], solution: Mapping[str, bytes]) -> None:
        """`texts` are all that the solution prints. Without its files, frequent words are its own."""
        self._texts, self._solution = list(dict.fromkeys(texts)), solution

    @cached_property
    def _habits(self) -> habits.Habits:
        literals = literals_of(self._solution) if self._solution else _frequent(self._texts)
        return habits.learn([*map(_case, self._texts)], literals)

    def differs(
        self, expected: str, got: str, student: Mapping[str, bytes], given: str = ""
    ) -> bool:
        """`given` is the call, whose arguments the student's sentence may repeat."""
        if trimmed(expected) == trimmed(got):
            return False
        if not expected.strip() or not got.strip():
            return True
        cases = _case(expected, given), _case(got, given)
        wanted, shown = (next(case.parts()) for case in cases)
        own = habits.unknown(literals_of(student))
        return Reading((wanted, shown), cases, (self._habits, own)).difference is not None


def _case(text: str, given: str = "") -> Case:
    return Case(run=Run(arguments=(given,) * bool(given)), outputs=[text], status=0)


def _frequent(texts: Sequence[str]) -> Literals:
    found = [{(t.kind, t.text) for t in tokens(text.replace("\n", " "))} for text in texts]
    counts = Counter(token for own in found for token in own)
    often = min(len(texts), max(2, len(texts) // 4))
    return Literals(
        [text for (kind, text), count in counts.items() if kind == "word" and count >= often],
        [
            text
            for (kind, text), count in counts.items()
            if kind == "number" and count == len(texts) > 1
        ],
    )
