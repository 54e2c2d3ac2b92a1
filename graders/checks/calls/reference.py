"""The solution, with what is read and observed of it once for all functions and classes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import msgspec
from msgspec import structs

from graders.checks import failures
from graders.checks.calls import examples
from graders.checks.calls.examples import Observed
from graders.checks.calls.shared_state import with_history_noted
from graders.checks.pytests import leniency
from graders.checks.pytests.plans import recorded
from graders.course.calls import CONSTRUCTOR
from graders.course.examples import Example
from graders.errors import InputError
from graders.languages.routines import Parameter, Routines, reached, routines_of, signatures_of
from graders.oracle import Oracle
from graders.oracle.frozen import Suite
from graders.running.events import Failure
from graders.running.program import Program
from graders.values import Value


class Reference:
    def __init__(
        self,
        program: Program,
        observed: list[Observed] | None = None,
        tested: Sequence[Example] = (),
    ) -> None:
        """`observed` stands for the exercise's examples, while it is being made.

        `tested` are the calls that the teacher's tests make.
        """
        self.program, self._tested = program, tested
        if observed is not None:
            self.examples = self._with_history(observed)

    @cached_property
    def routines(self) -> Routines:
        return routines_of(self.program.submission)

    @cached_property
    def examples(self) -> list[Observed]:
        """Nothing is marked with a solution that contradicts one of them."""
        from graders.checks.calls.claims import contradictions

        observed = examples.observe(self.program, examples.examples_of(self.program.exercise))
        for example in observed:
            for error in contradictions(example, self.program, self.routines):
                raise InputError.saying(error.phrase, "invalid-reference")
        return self._with_history(observed + examples.observe(self.program, [*self._tested]))

    def _with_history(self, observed: list[Observed]) -> list[Observed]:
        return [with_history_noted(self.program, self.routines, one) for one in observed]

    @cached_property
    def found(self) -> list[Observed]:
        """The inputs that were stored because they catch a mutant."""
        stored = examples.found_inputs(self.program.exercise)
        with self.exploring():
            return examples.observe(self.program, stored)

    def observe(self, texts: Iterable[str]) -> list[Observed]:
        return examples.observe(self.program, examples.explicit_calls(texts))

    def constants(self, name: str) -> list[Value]:
        found = (c for routine in reached(self.routines, name) for c in routine.constants)
        return list({repr(constant): constant for constant in found}.values())

    def tests_types(self, name: str) -> bool:
        uses = (word for routine in reached(self.routines, name) for word in routine.uses)
        return not {"isinstance", "type", "TypeError"}.isdisjoint(uses)

    def with_signatures(self, suite: Suite, name: str) -> Suite:
        """Those of the subject of this name, and of whatever its cases call."""
        if not any(routine.overloads for routine in self.routines.values()):
            return suite
        cases = [*suite.calls, *(case for script in suite.scripts for case in script)]
        words = re.findall(r"\w+", msgspec.json.encode([case.input for case in cases]).decode())
        return structs.replace(suite, signatures=signatures_of(self.routines, {name, *words}))

    def constructor(self, kind: str) -> list[Parameter]:
        routine = self.routines.get(f"{kind}.{CONSTRUCTOR}")
        return routine.parameters if routine else []

    @contextmanager
    def exploring(self) -> Iterator[None]:
        """On bold inputs it may never end, which must not be held against it afterwards."""
        try:
            yield
        finally:
            self.program.forgive()

    def broken(self, failure: Failure, doing: str) -> InputError:
        finding = failures.of_failure(failure, self.program)
        place = finding.places[-1] if finding.places else None
        return InputError(
            "invalid-reference",
            file=f"{place.file}:{place.line}" if place else self.program.submission.entry,
            doing=doing,
            problem=finding.error or finding.summary,
        )


def reference_of(oracle: Oracle) -> Reference:
    def make() -> Reference:
        return Reference(oracle.solution, tested=leniency.examples(recorded(oracle)))

    return oracle.remember("reference", None, make)
