"""Runs the examples on the solution, to see which calls they make and what comes of them."""

import ast
from contextlib import suppress

import msgspec
from msgspec import Struct

from graders.checks.calls import asking
from graders.course import examples as notation
from graders.course.calls import listed
from graders.course.examples import Example, Step
from graders.course.model import Exercise
from graders.running.events import Failure, Result
from graders.running.program import Program
from graders.text import decode
from graders.values import Instance, Made, Opaque, everything_in, wire


class Sighting(Struct, frozen=True):
    """A call of one of the solution's functions, or of a method as `Class.method`."""

    call: Made
    line: int
    is_nested: bool = False

    @property
    def can_be_repeated(self) -> bool:
        return not any(isinstance(part, Instance | Opaque) for part in everything_in(self.call))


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
    name: str
    line: int
    nested: bool
    args: list[wire.Wire]
    keywords: list[wire.Wire]


def examples_of(exercise: Exercise) -> list[Example]:
    file = exercise.spec_folder / notation.FILE_NAME
    text = decode(file.read_bytes()) if file.is_file() else ""
    return list(notation.read(text or "", str(file)))


def explicit_calls(lines: tuple[str, ...] | str) -> list[Example]:
    """Each may be several statements, one to a line or between semicolons."""
    found = []
    for text in listed(lines):
        sources = [text]
        with suppress(SyntaxError):
            sources = [ast.unparse(statement) for statement in ast.parse(text).body]
        found.append(Example(tuple(Step(source) for source in sources), "calls"))
    return found


def observe(solution: Program, examples: list[Example]) -> list[Observed]:
    if not solution.language.has_scripts:
        return [_read_aloud(solution, example) for example in examples]
    scripts = [[*(step.source for step in example.steps), "__calls__"] for example in examples]
    observed = []
    for example, results in zip(examples, asking.perform(solution, scripts, spy=True), strict=True):
        count = len(example.steps)
        noted = msgspec.convert(results[count].value, list[_Noted]) if results[count:] else []
        sightings = [
            Sighting(
                wire.decode({"make": [n.name], "args": n.args, "keywords": n.keywords}),
                n.line,
                n.nested,
            )
            for n in noted
        ]
        observed.append(Observed(example, results[:count], sightings))
    return observed


def _read_aloud(solution: Program, example: Example) -> Observed:
    """Where a host runs no scripts, a step is a call with literal values, or names such a value."""
    literals = solution.language.notation
    variables: dict[str, object] = {}
    results, sightings = [], []
    for line, step in enumerate(example.steps):
        try:
            statement = ast.parse(literals.as_python(step.source)).body[0]
            assert isinstance(statement, ast.Expr | ast.Assign)
            if isinstance(node := statement.value, ast.Call):
                given = [
                    variables.get(getattr(a, "id", "")) or ast.literal_eval(a) for a in node.args
                ]
                call = Made(ast.unparse(node.func).rpartition(".")[2], tuple(given))
                sightings.append(Sighting(call, line))
                result = asking.sweep(solution, call.name, [asking.encode(call)])[0]
                for index, value in (wire.decode(result.after) or {}).items():
                    variables[getattr(node.args[index], "id", "")] = value
                variables.pop("", None)
            else:
                name = getattr(node, "id", "")
                result = Result(
                    wire.encode(variables[name] if name in variables else ast.literal_eval(node))
                )
        except (SyntaxError, ValueError, AssertionError, IndexError, TypeError):
            results.append(Result(error=Failure("SyntaxError", step.source)))
            break
        value = wire.decode(result.value)
        if isinstance(statement, ast.Assign):
            variables[ast.unparse(statement.targets[0])], value = value, None
        shown = "" if value is None else literals.show(value)
        results.append(msgspec.structs.replace(result, value=[wire.encode(value), shown]))
    return Observed(example, results, sightings)
