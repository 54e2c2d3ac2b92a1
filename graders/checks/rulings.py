"""How far an input counts, given what the teacher has answered. The one way to leave one out."""

from collections.abc import Collection

from graders.checks.subject import INNER_ORDER, ORDER
from graders.course.answers import Answers
from graders.oracle.frozen import Standing


class Rulings:
    """Those about one function, class or main program."""

    def __init__(self, answers: Answers, name: str) -> None:
        inputs = answers.about(name, "input", "solution")
        self.allowed = {answer.input for answer in inputs if answer.is_yes}
        self.refused = {answer.input for answer in inputs if not answer.is_yes}
        self._likely = {trait for answer in inputs if answer.is_yes for trait in answer.traits}
        self._ruled_out = [
            {*answer.traits}
            for answer in answers.about(name, "input")
            if answer.traits and not answer.is_yes
        ]
        self.is_trusted = answers.trust or any(a.is_yes for a in answers.about(name, "domain"))
        self._orders = answers.about(name, "order")
        self.allowed |= {answer.input for answer in self._orders if answer.is_yes}

    def still_open(self, orders: tuple[str, ...]) -> tuple[str, ...]:
        """An order that counts settles the one within it, and one that does not, the one around it."""
        for answer in self._orders:
            is_inner = "inner" in answer.words
            left = ORDER if is_inner else INNER_ORDER
            orders = (left,) if left in orders and answer.is_yes == is_inner else ()
        return () if self.is_trusted else orders

    @property
    def names_inputs(self) -> bool:
        return bool(self.allowed or self.refused)

    def new_traits(self, traits: Collection[str]) -> tuple[str, ...]:
        return tuple(sorted({*traits} - self._likely))

    def standing(
        self,
        drafted: Standing,
        traits: Collection[str],
        text: str = "",
        *,
        is_example: bool = False,
        is_disputed: bool = False,
    ) -> Standing:
        """`drafted` is its standing before any answer, and `text` how it is written.

        It `is_disputed` where a right program differs from the solution.
        """
        if text in self.refused:
            return "outside"
        if text in self.allowed:
            return "vouched"
        if is_disputed or (not is_example and any(out <= {*traits} for out in self._ruled_out)):
            return "outside"
        if drafted in ("unanswered", "outside"):
            return drafted
        if self.new_traits(traits):
            return "beyond"
        return "vouched" if self.is_trusted else drafted
