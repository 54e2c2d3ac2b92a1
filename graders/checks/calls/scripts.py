"""Scripts, each step with the solution's outcome: examples, and uses of a class."""

import ast
import re
from collections.abc import Callable, Collection, Sequence

from msgspec import structs

from graders.checks.calls.examples import Observed, as_data
from graders.course.calls import CONSTRUCTOR
from graders.oracle.frozen import Case, Expected
from graders.running.events import Result

Script = list[Case]


def expected(result: Result) -> Expected:
    """The solution's messages and lines stay out of what a kit holds."""
    raises = result.error.kind if result.error else ""
    return Expected(result.value, result.printed, raises, result.after, result.steps or 0)


def outcome(result: Result) -> Expected:
    """However much work it took."""
    return structs.replace(expected(result), steps=0)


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


def without_others(script: Script, observed: Observed, others: Collection[str]) -> Script:
    """Lines about these functions and classes only stay, unjudged, to set up the rest."""
    kept, wanted = Script(), set[str]()
    for at, case in reversed([*enumerate(script)]):
        source = observed.example.steps[at].source
        words = {*re.findall(r"(?<![\w.])[a-z_]\w*\b(?!\()", source)}
        if _subject_of(observed, at) not in others:
            kept.append(case)
        elif words & wanted and (result := observed.results[at]).value and result.value[0] is None:
            kept.append(structs.replace(case, is_free=True, prints=False))
        else:
            continue
        wanted |= words
    return kept[::-1]


def _subject_of(observed: Observed, line: int) -> str:
    """That of the first method or function called there, or else of the last object made."""
    called = [s.call.name for s in observed.sightings if s.line == line and not s.is_nested]
    uses = [name for name in called if not name.endswith(CONSTRUCTOR)]
    return next(iter(uses or called[::-1]), "").partition(".")[0]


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
