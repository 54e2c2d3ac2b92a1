"""Holds the results that examples show against those of the solution."""

import ast
import doctest
import re
from collections.abc import Iterator
from contextlib import suppress

from graders.checks import failures
from graders.checks.calls import requests
from graders.checks.calls.examples import Observed
from graders.checks.calls.exceptions import is_deliberate
from graders.course.examples import Step
from graders.errors import InputError
from graders.languages.routines import Routines, draws_at_random
from graders.running.events import Result
from graders.running.program import Program
from graders.text import shorten
from graders.values import wire
from graders.values.equality import Rules, same

_LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
_RAISED = re.compile(r"^\s*(?:[\w.]+\.)?(\w*(?:Error|Exception|Exit|Iteration)\w*)\b", re.MULTILINE)


def shown(result: Result) -> str:
    """As a console would show it."""
    if result.error:
        return f"{result.printed}Traceback (most recent call last):\n{result.error.kind}\n"
    text = re.sub(r" at 0x[0-9a-f]+", "", result.value[1])
    return result.printed + (f"{text}\n" if text else "")


def contradictions(
    observed: Observed, solution: Program, routines: Routines
) -> Iterator[InputError]:
    """Up to the first step that fails, on which the later ones may depend."""
    by_chance = is_random(observed, routines)
    for step, result in zip(observed.example.steps, observed.results, strict=False):
        if error := contradiction(step, result, solution, by_chance):
            yield error
            if error.code == "example-fails":
                return


def is_random(observed: Observed, routines: Routines) -> bool:
    names = {sighting.call.name.partition(".")[0] for sighting in observed.sightings}
    return any(draws_at_random(routines, name) for name in names)


def contradiction(
    step: Step, result: Result, solution: Program, by_chance: bool
) -> InputError | None:
    """`by_chance`, the result that the step shows is only one of many."""
    failure, where = result.error, located(step)
    if failure and failure.kind == "AssertionError" and not failure.places:
        return InputError("example-false", **where)
    if failure and not _is_meant(step, result, solution):
        finding = failures.of_failure(failure, solution)
        place = finding.places[-1] if finding.places else None
        where["place"] = f"{place.file}:{place.line}" if place else solution.submission.entry
        return InputError("example-fails", problem=finding.error or finding.summary, **where)
    if step.output and not by_chance and not _agrees(step, result, solution):
        claim, got = (shorten(text.strip(), 200) for text in (step.output, shown(result)))
        return InputError("example-disagrees", expected=claim, got=got or "None", **where)
    return None


def located(step: Step) -> dict[str, str | int]:
    call = " ".join(line.strip() for line in (step.written or step.source).split("\n"))
    return {"path": step.origin, "line": step.line, "call": shorten(call, 80)}


def _is_meant(step: Step, result: Result, solution: Program) -> bool:
    failure = result.error
    if not failure or not requests.is_exception(failure):
        return False
    return failure.kind in step.output or is_deliberate(failure, solution)


def _agrees(step: Step, result: Result, solution: Program) -> bool:
    claim = step.output
    if result.error:
        named = set(_RAISED.findall(claim))
        return result.error.kind in claim or not named.isdisjoint(result.error.bases)
    if step.typed:
        # What is typed is not among what is printed, so only the end is compared.
        claim = claim.rpartition("»")[2].lstrip("\n")
        return "".join(shown(result).split()).endswith("".join(claim.split()))
    text, value = shown(result), wire.decode(result.value[0])
    first_lines = claim.splitlines(keepends=True)[: max(text.count("\n"), 1)]
    # Prose may follow an example without a blank line, and a comment may follow a value.
    for reading in {claim, "".join(first_lines), claim.partition("  #")[0] + "\n"}:
        if doctest.OutputChecker().check_output(reading, text or "None\n", _LENIENT):
            return True
        with suppress(ValueError, SyntaxError, TypeError):
            claimed = ast.literal_eval(solution.language.notation.as_python(reading.strip()))
            digits = min(map(len, re.findall(r"\d\.(\d\d+)", reading)), default=0)
            if same(value, claimed, Rules(tolerance=10**-digits if digits else None)):
                return True
    return isinstance(value, str) and value.strip() == claim.strip()
