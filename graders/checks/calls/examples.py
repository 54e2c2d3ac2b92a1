"""Runs the examples on the solution, to see which calls they make and what comes of them."""

import ast
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec import Struct, structs

from graders.checks.calls import requests
from graders.course import examples as notation
from graders.course.examples import Example, Step
from graders.course.model import Exercise
from graders.languages.language import Language
from graders.running.events import Result
from graders.running.program import Program
from graders.text import decode
from graders.values import Atom, Instance, Made, Opaque, Source, Value, everything_in, steps, wire


class Sighting(Struct, frozen=True):
    """A call of one of the solution's functions, or of a method as `Class.method`."""

    call: Made
    line: int
    is_nested: bool = False
    needs_history: bool = False
    """Alone, it would not give what it gives after the example's earlier calls."""

    @property
    def can_be_repeated(self) -> bool:
        unknown = Instance | Opaque | Atom
        is_known = not any(isinstance(part, unknown) for part in everything_in(self.call))
        return is_known and not self.needs_history


class Observed(Struct, frozen=True):
    example: Example
    results: list[Result]
    """For each step. A value is its plain data, and then its text as a console would show it."""
    sightings: list[Sighting]

    def direct(self, name: str) -> list[Sighting]:
        """The example's own calls of this function, or of any method of this class."""
        own = (sighting for sighting in self.sightings if not sighting.is_nested)
        return [s for s in own if name in (s.call.name, s.call.name.partition(".")[0])]


class _Noted(Struct):
    call: wire.Wire
    line: int
    nested: bool


def examples_of(exercise: Exercise) -> list[Example]:
    found = _stored(exercise, notation.FILE_NAME)
    return [example for example in found if not (example.is_hidden and exercise.is_public_part)]


def lacks_examples(exercise: Exercise) -> bool:
    """If so, an input that was found or asked about may have been made from a hidden one."""
    stored = _stored(exercise, notation.FILE_NAME) if exercise.is_public_part else []
    return exercise.lacks_tests or any(example.is_hidden for example in stored)


def found_inputs(exercise: Exercise) -> list[Example]:
    return [] if lacks_examples(exercise) else _stored(exercise, notation.FOUND_FILE)


def _stored(exercise: Exercise, file_name: str) -> list[Example]:
    file = exercise.spec_folder / file_name
    text = decode(file.read_bytes()) if file.is_file() else ""
    return list(notation.read(text or "", str(file)))


def explicit_calls(texts: Iterable[str]) -> list[Example]:
    """Each may be several statements, one to a line or between semicolons."""
    found = []
    for text in texts:
        sources = text.split("\n")
        with suppress(SyntaxError):
            sources = [ast.unparse(statement) for statement in ast.parse(text).body]
            # The lines to type are in a comment, which the parser drops.
            sources[-1] += "".join(text.rpartition("\n")[2].partition("  # ")[1:])
        found.append(Example(tuple(Step(source) for source in sources)))
    return found


def translated(example: Example, language: Language) -> Example:
    """In Python's syntax, whatever the language that it is written in."""

    def step_of(step: Step) -> Step:
        source = step.source if step.written else language.notation.as_python(step.source)
        is_same = source == step.source
        return step if is_same else structs.replace(step, source=source, written=step.source)

    return structs.replace(example, steps=tuple(map(step_of, example.steps)))


def as_data(step: Step) -> wire.Wire:
    return steps.encode(steps.Step(Source(step.written or step.source), typed=step.typed))


def observe(solution: Program, examples: list[Example]) -> list[Observed]:
    if not examples:
        return []
    examples = [translated(example, solution.language) for example in examples]
    scripts = [[*map(as_data, example.steps), "__calls__"] for example in examples]
    outcomes = requests.perform(solution, scripts, spy=True)
    return [_observed(*pair) for pair in zip(examples, outcomes, strict=True)]


def _observed(example: Example, results: list[Result]) -> Observed:
    count, sightings = len(example.steps), []
    for noted in msgspec.convert(results[count].value, list[_Noted]) if results[count:] else []:
        call = requests.decode(noted.call["make"][0], noted.call)
        if (typed := example.steps[noted.line].typed) and not noted.nested:
            lines = [*map(_as_number, typed)]
            call = structs.replace(call, keywords=(*call.keywords, (steps.TYPED, lines)))
        sightings.append(Sighting(call, noted.line, noted.nested))
    return Observed(example, results[:count], sightings)


def _as_number(line: str) -> Value:
    """A number is varied as a number, if it is typed as Python writes it."""
    for kind in (int, float):
        with suppress(ValueError):
            if str(number := kind(line)) == line and any(map(str.isdigit, line)):
                return number
    return line
