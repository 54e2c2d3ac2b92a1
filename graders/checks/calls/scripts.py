"""Scripts, each step with the solution's outcome: examples, and uses of a class."""

import ast
from collections.abc import Callable, Sequence

from msgspec import structs

from graders.checks.calls.examples import Observed, as_data
from graders.oracle.frozen import Case, Expected
from graders.running.events import Result

Script = list[Case]


def expected(result: Result) -> Expected:
    """The solution's messages and lines stay out of what a kit holds."""
    raises = result.error.kind if result.error else ""
    return Expected(result.value, result.printed, raises, result.after, result.steps or 0)


def from_example(observed: Observed, is_void: Callable[[str], bool]) -> Script:
    """With each `assert` and `print` cut down to the value that it is about."""
    script = []
    for number, (step, result) in enumerate(
        zip(observed.example.steps, observed.results, strict=False)
    ):
        source, prints = _value_of(step.source)
        called = [s.call.name for s in observed.sightings if s.line == number and not s.is_nested]
        is_free = bool(called) and is_void(called[-1]) and source == step.source
        case = Case(
            as_data(
                step if source == step.source else structs.replace(step, source=source, written="")
            ),
            part=called[-1].rpartition(".")[2].rstrip("=") if called else "",
            is_free=is_free and not result.error and result.value[0] is None,
            prints=prints and bool(result.printed) and not step.typed,
        )
        script.append(case)
    return script


def _value_of(source: str) -> tuple[str, bool]:
    """And whether what the line prints is still part of its outcome."""
    match ast.parse(source).body:
        case [
            ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[ast.Constant()]))
        ]:
            return ast.unparse(left), False
        case [ast.Assert(test=ast.Compare() as test)]:
            return ast.unparse(test), False
        case [ast.Assert(test=test)]:
            return f"bool({ast.unparse(test)})", False
        case [
            ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[_, *_] as values, keywords=[]))
        ]:
            texts = [ast.unparse(value) for value in values]
            return texts[0] if len(texts) == 1 else f"({', '.join(texts)})", False
    return source, True


def inputs_of(scripts: Sequence[Script]) -> list[list[object]]:
    return [[case.input for case in script] for script in scripts]
