"""What the loop needs of anything that it grades: a function, a class or a main program."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from graders.oracle.frozen import Standing
from graders.results import Finding, Phrase

ORDER, INNER_ORDER, UNKNOWN = "order", "inner-order", "unknown"
"""Differences that prove nothing: in the order of a result's items, in the order within them, and
between things that cannot be compared.
"""
ORDERS = (ORDER, INNER_ORDER)
COUNTED = ("vouched", "likely")
"""The standings of the cases that may cost points."""


class Rated(Protocol):
    """A case of any kind."""

    @property
    def standing(self) -> Standing: ...

    @property
    def traits(self) -> tuple[str, ...]: ...

    @property
    def is_example(self) -> bool: ...

    @property
    def is_answered(self) -> bool: ...


class Miss(Struct, frozen=True, kw_only=True):
    """A case on which a program does not do what the solution does."""

    index: int
    """Among the subject's cases."""
    standing: Standing
    difference: str
    is_flagrant: bool = False
    """Wrong whatever the input, as a missing function is."""

    @property
    def is_certain(self) -> bool:
        return self.difference not in (*ORDERS, UNKNOWN)


M = TypeVar("M", bound=Miss)


class Subject(ABC, Generic[M]):
    """One program's side of one thing to grade. Its cases are the same for every program."""

    name: str
    cases: Sequence[Rated]
    is_partial = False
    """Set once the program has proved too slow to be tried on every case."""

    @abstractmethod
    def survey(self) -> list[M]:
        """Runs and judges every case that `is_tried`."""

    @cached_property
    def misses(self) -> list[M]:
        """Enough of the survey to mark: a part that has failed need not be run to its end."""
        return self.survey()

    @cached_property
    def is_wrong(self) -> bool:
        return any(m.is_flagrant or (m.is_certain and m.standing == "vouched") for m in self.misses)

    def differs(self) -> bool:
        """Whether it fails a vouched or a likely input, which is all that is asked of a mutant."""
        return any(m.difference != UNKNOWN and m.standing in COUNTED for m in self.misses)

    @abstractmethod
    def charged(self, part: str, misses: list[M]) -> list[M]:
        """Those of the misses that this part of the points must bear."""

    @abstractmethod
    def explain(self, charged: list[M], misses: list[M], may_shrink: bool) -> Finding:
        """The evidence for what is `charged` among these misses, on an input of their standing."""

    @abstractmethod
    def behaviour(self, charged: list[M]) -> object:
        """In terms that any program wrong in that way shares."""

    @abstractmethod
    def written(self, index: int) -> str:
        """A case's input, as a question shows it and an answer stores it."""

    @abstractmethod
    def expected(self, index: int) -> str:
        """What the solution does with it, in brief."""

    @abstractmethod
    def obtained(self, miss: M) -> str:
        """What the program does with it, in brief."""

    @abstractmethod
    def domain_in_words(self) -> list[Phrase]:
        """What its likely inputs are, a line for each argument. This may run the solution."""

    def fails_on(self, cases: Sequence[str]) -> list[bool]:
        """For the counterexamples of other programs. It has no bearing on this one's mark."""
        return [False] * len(cases)

    def obstacle(self) -> Finding | None:
        """Why no program can be judged on it."""
        return None

    def hidden_by(self, part: str, misses: list[M]) -> Finding | None:
        """Why these misses, which it does not bear, keep this part from being seen to work."""
        return None

    def breach(self) -> Finding | None:
        """A rule of the spec that the program breaks, whatever its results."""
        return None

    def habits(self) -> list[str]:
        """The rules that the solution keeps and the program does not, though the spec has none."""
        return []

    def layout(self) -> object:
        """Whatever else, besides its own misses, decides which parts bear them."""
        return None


def is_tried(case: Rated) -> bool:
    """An input that was ruled out in an answer is still run, to know whom that answer was about."""
    return case.standing != "outside" or case.is_answered
