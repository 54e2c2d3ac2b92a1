"""Tries examples on the solution. Only a clear contradiction is an error: the rest is passed over."""

from collections.abc import Collection

from msgspec import structs

from graders.authoring.calls import shared_variables, shown_results
from graders.checks.calls import claims
from graders.checks.calls.examples import Observed, observe
from graders.course.examples import Example, Step
from graders.errors import InputError
from graders.languages.python.outline import parsed
from graders.languages.routines import Routines
from graders.results import Phrase, say
from graders.running.events import Failure, Result
from graders.running.program import Program
from graders.text import shorten, squash

_OUTSIDE = {"input", "sys", "random", "secrets", "time", "main", "doctest", "unittest", "open"}
_MOST_NOTICES, _MOST_ERRORS = 12, 50


class Trial:
    def __init__(self, solution: Program, routines: Routines, names: Collection[str]) -> None:
        """`names` are the solution's own functions and classes."""
        self._solution, self._routines, self._names = solution, routines, names
        self._errors: dict[tuple[str, int], InputError] = {}
        self._notices: dict[tuple[str, int], Phrase] = {}

    def run(self, examples: list[Example]) -> list[Observed]:
        """Those that hold, without the steps that cannot be run."""
        waiting, done = dict(enumerate(map(self._runnable, examples))), {}
        while waiting := {at: example for at, example in waiting.items() if example.steps}:
            observed = observe(self._solution, [*waiting.values()])
            self._solution.forgive()
            for at, one in zip([*waiting], observed, strict=True):
                if (index := self._first_unusable(one)) is None:
                    done[at] = self._judged(one)
                    del waiting[at]
                else:
                    waiting[at] = _without(one.example, index)
        if errors := [self._errors[place] for place in sorted(self._errors)]:
            raise InputError.together(errors[:_MOST_ERRORS])
        return [one for _, one in sorted(done.items()) if one]

    def notices(self) -> list[Phrase]:
        found = [self._notices[place] for place in sorted(self._notices)]
        if more := found[_MOST_NOTICES:]:
            found[_MOST_NOTICES:] = [say("passed-over.more", count=len(more))]
        return [say("passed-over.heading"), *found] if found else []

    def _notice(self, step: Step, why: str, **values: str) -> None:
        phrase = say(f"passed-over.{why}", **claims.located(step), **values)
        self._notices.setdefault((step.origin, step.line), phrase)

    def _runnable(self, example: Example) -> Example:
        """Without the steps that are known in advance to be no use."""
        at = 0
        while at < len(example.steps):
            if why := self._obstacle(example.steps[at]):
                if example.is_firm:
                    self._notice(example.steps[at], why)
                example = _without(example, at)
            else:
                at += 1
        return example

    def _obstacle(self, step: Step) -> str:
        names = shared_variables.names_in(step.source)
        if not parsed(step.source) or shown_results.has_a_gap(step.source):
            return "unreadable"
        is_replacement = not names.is_definition and not names.bound.isdisjoint(self._names)
        return "outside" if is_replacement or names.used & _OUTSIDE - {*self._names} else ""

    def _first_unusable(self, observed: Observed) -> int | None:
        example = observed.example
        for at, (step, result) in enumerate(zip(example.steps, observed.results, strict=False)):
            if not result.error or not (error := self._contradiction(observed, step, result)):
                continue
            if example.is_firm and self._is_clear(observed, step, result):
                self._errors.setdefault((step.origin, step.line), error)
            elif example.is_firm or example.steps[-1].output:
                self._tell_of(step, result.error)
            return at
        return None

    def _tell_of(self, step: Step, failure: Failure) -> None:
        if failure.kind == "missing":
            self._notice(step, "unknown", name=failure.name)
        elif failure.kind == "SyntaxError":
            self._notice(step, "unreadable")
        else:
            self._notice(step, "fails", error=failure.limit or failure.kind)

    def _judged(self, observed: Observed) -> Observed | None:
        """A result that was in doubt makes its example firm if the solution gives it."""
        example, holds = observed.example, True
        for step, result in zip(example.steps, observed.results, strict=False):
            if not observed.sightings or not (error := self._contradiction(observed, step, result)):
                continue
            holds = False
            if example.is_firm and self._is_clear(observed, step, result):
                self._errors.setdefault((step.origin, step.line), error)
            else:
                texts = (step.output, claims.shown(result) or "None")
                expected, got = (shorten(" ".join(text.split()), 60) for text in texts)
                self._notice(step, "result", expected=expected, got=got)
        if example.is_firm:
            return observed
        if holds and example.steps[-1].output:
            return structs.replace(observed, example=structs.replace(example, is_firm=True))
        return None if any(result.error for result in observed.results) else observed

    def _contradiction(self, observed: Observed, step: Step, result: Result) -> InputError | None:
        """None if the step holds under any reading of its result."""
        by_chance = claims.is_random(observed, self._routines)
        error = claims.contradiction(step, result, self._solution, by_chance)
        for reading in shown_results.readings(step.output) if error and step.output else ():
            other = structs.replace(step, output=f"{reading}\n")
            if not claims.contradiction(other, result, self._solution, by_chance):
                return None
        return error

    def _is_clear(self, observed: Observed, step: Step, result: Result) -> bool:
        """Whether the example and the solution cannot both be right."""
        shown = self._solution.language.notation.as_python(step.output)
        is_plain = shown_results.plain_value(shown) is not None or shown_results.names_an_error(
            shown
        )
        if failure := result.error:
            is_by_chance = failure.kind == "AssertionError" and claims.is_random(
                observed, self._routines
            )
            return (
                (is_plain or not shown) and not is_by_chance and _blames_the_solution(failure, step)
            )
        is_text = bool(result.printed) and not squash(shown).startswith(squash(result.printed))
        return is_plain or is_text


def _blames_the_solution(failure: Failure, step: Step) -> bool:
    """As opposed to the example's own text, or to a loop of tests that is too long for us."""
    if failure.limit or failure.kind.islower():
        return failure.kind != "missing" and not step.source.startswith(("for ", "while "))
    own_faults = ("SyntaxError", "NameError", "ImportError", "ModuleNotFoundError")
    return bool(failure.places) or failure.kind not in own_faults


def _without(example: Example, index: int) -> Example:
    """A call that was merely seen is nothing without what it needs."""
    steps = shared_variables.without(example.steps, index) if example.is_firm else ()
    return structs.replace(example, steps=steps)
