"""The calls that the tests make are examples. Whatever the tests accept there is right."""

import re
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
    if (
        tests
        and not failed
        and subject.name not in names_in_other_examples(subject.schedule.oracle)
    ):
        return misses
    passed = _lines(tests) - _lines(failed)
    return [m for m in misses if re.sub(r"(?s).*\n", "", subject.written(m.index)) in passed]


def _lines(tests: list[Recorded]) -> set[str]:
    return {line for test in tests for lines in test.examples for line in lines}
