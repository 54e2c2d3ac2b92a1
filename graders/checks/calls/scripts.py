"""Short scripts, each line with the solution's outcome: examples, and uses of a class."""

import ast
import re
from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec import Struct, structs

from graders.checks.calls import asking
from graders.checks.calls.judging import Difference, Judge, Misprints, evidence, narrowed
from graders.checks.calls.observing import Observed
from graders.results import Finding, say
from graders.running.events import Result
from graders.running.program import Program
from graders.values import wire
from graders.values.comparing import Rules

_ADDRESS = re.compile(r" at 0x[0-9a-f]+>'$")


class Line(Struct, frozen=True, omit_defaults=True):
    source: str
    member: str = ""
    """The method or attribute that it is about."""
    is_probe: bool = False
    """Whether it only looks, so that leaving it out changes nothing."""
    is_free: bool = False
    """Whether it may return anything, since the solution returns nothing."""
    prints: bool = False
    expected: Result = Result()


Script = list[Line]


def from_example(observed: Observed, is_void: Callable[[str], bool]) -> Script:
    """With each `assert` and `print` cut down to the value that it is about."""
    script = []
    for number, (step, result) in enumerate(
        zip(observed.example.steps, observed.results, strict=False)
    ):
        source, prints = _value_of(step.source)
        called = [s.call.name for s in observed.sightings if s.line == number and not s.is_nested]
        is_free = bool(called) and is_void(called[-1]) and source == step.source
        is_free &= not result.error and result.value[0] is None
        member = called[-1].rpartition(".")[2] if called else ""
        script.append(Line(source, member, False, is_free, prints and bool(result.printed)))
    return script


def _value_of(source: str) -> tuple[str, bool]:
    """And whether what the line prints is still part of its outcome."""
    match ast.parse(source).body:
        case [
            ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[ast.Constant()]))
        ]:
            return ast.unparse(left), False
        case [ast.Assert(test=test)]:
            return ast.unparse(test) if isinstance(
                test, ast.Compare
            ) else f"bool({ast.unparse(test)})", False
        case [
            ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[_, *_] as values, keywords=[]))
        ]:
            texts = [ast.unparse(value) for value in values]
            return texts[0] if len(texts) == 1 else f"({', '.join(texts)})", False
    return source, True


def answered(
    solution: Program, scripts: Sequence[Script], fields: asking.Fields, steps: int | None = None
) -> list[Script]:
    """With what the solution gives for each line."""
    sources = [[line.source for line in script] for script in scripts]
    outcomes = asking.perform(solution, sources, steps, fields=fields)
    return [
        [
            structs.replace(line, expected=result)
            for line, result in zip(script, results, strict=False)
        ]
        for script, results in zip(scripts, outcomes, strict=True)
    ]


def without_evidence(result: Result) -> Result:
    """The solution's messages and lines stay out of what a kit holds."""
    error = result.error and type(result.error)(result.error.kind)
    return structs.replace(result, error=error)


def differences(
    script: Script, results: list[Result], rules: Rules, misprints: Misprints
) -> Iterator[tuple[int, Difference]]:
    for index, (line, got) in enumerate(zip(script, results, strict=False)):
        expected = line.expected
        if (
            got.error
            or expected.error
            or got.value != expected.value
            or got.printed != expected.printed
            or isinstance(got.value, dict)
        ):
            judge = Judge(rules=rules, result=not line.is_free, prints=line.prints)
            if difference := judge.difference(expected, got, misprints, line.source):
                yield index, difference


def explain_script(
    student: Program,
    script: Script,
    results: list[Result],
    difference: Difference,
    rules: Rules,
    own_names: Collection[str],
) -> Finding:
    """Its last line goes wrong. The lines shown give, when run, what is reported."""
    literals = student.language.notation
    line, got = script[-1], results[len(script) - 1]
    finding = evidence(student, difference, line.member or line.source, line.expected, got, rules)
    if finding.kind == "missing" or student.never_started:
        return finding
    last, value = line.source, wire.decode(got.value)
    if difference == "value":
        last, right, value = narrowed(last, wire.decode(line.expected.value), value)
        is_call = last.endswith(")") and f".{line.member}(" in last
        summary = finding.summary if is_call and value is None else say("call.differs")
        finding = structs.replace(
            finding,
            summary=summary,
            expected=literals.show(right),
            got=_ADDRESS.sub(" at …", literals.show(value)),
        )
    is_expression = isinstance(ast.parse(last).body[-1], ast.Expr)
    if is_expression and (difference == "value" or (difference == "exception" and not got.error)):
        last = literals.display(last, value)
    lines = [
        f"try: {step.source}\nexcept Exception: pass" if result.error else step.source
        for step, result in zip(script[:-1], results, strict=False)
    ]
    lines = "\n".join([*lines, last]).split("\n")
    used = [n.id for n in ast.walk(ast.parse("\n".join(lines))) if isinstance(n, ast.Name)]
    start = literals.preamble(student.submission, [name for name in used if name in own_names])
    return structs.replace(finding, calls=[*start, *lines])
