"""The calls that the tests make are examples. Whatever the tests accept there is right."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graders.checks.pytests.plans import Recorded, Results, names_in_other_examples
from graders.course.examples import Example, Step

if TYPE_CHECKING:
    from graders.checks.calls.subject import CallMiss, CallSubject

_MOST_EXAMPLES = 150


def examples(tests: Sequence[Recorded]) -> list[Example]:
    found = [*dict.fromkeys(tuple(lines) for test in tests for lines in test.examples)]
    kept = found[:: len(found) // _MOST_EXAMPLES + 1]
    return [Example(tuple(map(Step, lines))) for lines in kept]


def accepted(subject: "CallSubject", misses: "list[CallMiss]") -> "list[CallMiss]":
    """Those of these misses, on examples, that a test has seen and let pass."""
    results = subject.schedule.shared(Results)
    tests = [test for test in results.tests if subject.name in test.uses]
    failed = [test for test in tests if test.key in results.verdicts]
    is_unfailed = bool(tests) and not failed
    if is_unfailed and subject.name not in names_in_other_examples(subject.schedule.oracle):
        return misses
    passed = _lines(tests) - _lines(failed)
    seen = [miss for miss in misses if subject.written(miss.index).rpartition("\n")[2] in passed]
    kinds = {miss.difference for miss in seen if is_unfailed} - {"failure"}
    return [miss for miss in misses if miss in seen or miss.difference in kinds]


def _lines(tests: list[Recorded]) -> set[str]:
    return {line for test in tests for lines in test.examples for line in lines}
