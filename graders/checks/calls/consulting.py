"""What the checks of functions and classes need from the solution, worked out once for all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from graders.checks import failures
from graders.checks.calls import observing
from graders.checks.calls.judging import Misprints
from graders.checks.calls.observing import Observed
from graders.checks.calls.screening import BrokenSolution
from graders.languages.routines import Routines, routines_of
from graders.oracle import Oracle
from graders.running.program import Program
from graders.values import Value, everything_in

if TYPE_CHECKING:
    from graders.checks.dialogue.printed import Printed


def routines(oracle: Oracle) -> Routines:
    return oracle.remember("routines", None, lambda: routines_of(oracle.solution.submission))


def examples(oracle: Oracle) -> list[Observed]:
    def observe() -> list[Observed]:
        return observing.observe(oracle.solution, observing.examples_of(oracle.exercise))

    return oracle.remember("examples", None, observe)


@contextmanager
def blaming_the_solution(oracle: Oracle) -> Iterator[None]:
    try:
        yield
    except BrokenSolution as broken:
        raise oracle.broken(
            failures.of_failure(broken.failure, oracle.solution), broken.doing
        ) from None


def misprints(
    student: Program, printed: Callable[[], Iterable[tuple[Value, str]]], exactly: bool
) -> Misprints:
    """Compares two printed texts, knowing what the solution was given and printed in each case."""

    @cache
    def reader() -> "Printed":
        from graders.checks.dialogue.printed import Printed

        return Printed({text: _texts_in(given) for given, text in printed()})

    def differs(expected: str, got: str, call: str) -> bool:
        lines = [[line.rstrip() for line in text.rstrip().split("\n")] for text in (expected, got)]
        if lines[0] == lines[1] or exactly:
            return lines[0] != lines[1]
        return reader().differs(expected, got, student.submission.files, call)

    return differs


def _texts_in(value: Value) -> str:
    return " ".join(part for part in everything_in(value) if isinstance(part, str))
