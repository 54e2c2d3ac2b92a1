"""What ties the arguments together in every example, where the solution may be relying on it."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

from graders.authoring.inference import promises
from graders.authoring.inference.evidence import Evidence
from graders.authoring.inference.trees import graph_of
from graders.checks.calls.assuming import NAMES, satisfies
from graders.checks.calls.inputs import defaults_of
from graders.values import Value

_DATE_PARTS = (r"a|an|annee|y|year", r"m|mois|month", r"j|jour|d|day")
_INEQUALITY = re.compile(r"\b(?=(\w+) ?([<>]=?) ?(\w+)\b)")
_INDEX = re.compile(r"[ij]\d?|ind\w*|idx|pos\w*")
Values = dict[str, Value]


def assumptions(examples: list[Values], evidence: Evidence, is_symmetric: bool) -> list[str]:
    routine = evidence.routine
    names = {parameter.name for parameter in routine.parameters}
    stated = [text for text in routine.preconditions if _free_names(text) <= names]
    guessed = dict.fromkeys(_candidates(examples, evidence, is_symmetric) if examples else ())
    kept = [text for text in guessed if all(satisfies(text, example) for example in examples)]
    # `i < len(x)` makes `i <= len(x)` needless.
    kept = [text for text in kept if "<=" not in text or text.replace("<=", "<") not in kept]
    whole = [defaults_of(routine.parameters) | example for example in examples]
    promised = promises.conditions(whole, evidence) if examples else []
    return list(dict.fromkeys([*(stated or kept), *promised]))


def _candidates(examples: list[Values], evidence: Evidence, is_symmetric: bool) -> Iterator[str]:
    routine = evidence.routine
    shared = [
        name for name in examples[0] if name.isidentifier() and all(name in e for e in examples)
    ]

    def of(*kinds: type) -> list[str]:
        return [name for name in shared if all(type(e[name]) in kinds for e in examples)]

    def is_handled(one: str, other: str) -> bool:
        """The solution asks about the two itself, so either answer is part of the exercise."""
        asked = (c for c in routine.comparisons if c.role == "branch" and c.aspect != "item")
        return any({c.parameter, c.other} == {one, other} for c in asked)

    series, numbers = of(list, tuple, str), of(int, float)
    spelt = evidence.prose.replace("≤", "<=").replace("≥", ">=")
    for one, sign, other in _INEQUALITY.findall(spelt):
        if {one, other} <= {*numbers} and not is_handled(one, other) and not evidence.is_predicate:
            yield f"{one} {sign} {other}"
    wrapped = {c.parameter for c in routine.comparisons if c.operator == "%" and c.constant is None}
    free = [name for name in of(int) if name not in wrapped]
    for other in series:
        indexes = [name for name in free if not is_handled(name, other)]
        if len(indexes) >= 2 and (cell := _cell(indexes[:2], other, examples)):
            yield from cell
            continue
        for name in (n for n in indexes if n in routine.positions):
            if len(examples) > 3 or _INDEX.fullmatch(name):
                yield f"{name} < len({other})"
            yield f"{name} <= len({other})"
    for one, other in permutations(series, 2):
        is_paired = len(examples) > 2 or "zip" in evidence.uses or "range" in evidence.uses
        # Names that are only looked up have one length by accident.
        is_paired &= one not in of(str) or one in routine.opened
        if series.index(one) < series.index(other) and is_paired and not is_handled(one, other):
            yield f"len({one}) == len({other})"
    date = [next((n for n in of(int) if re.fullmatch(part, n)), "") for part in _DATE_PARTS]
    if all(date):
        yield f"is_date({', '.join(date)})"
        return
    for one, other in permutations(numbers, 2):
        are_bounds = (one, other) in routine.spans or bool(
            re.fullmatch(
                r"(\w*min\w*|debut|start|lo\w*|inf\w*) (\w*max\w*|fin|end|stop|hi\w*|sup\w*)|k n",
                f"{one} {other}",
            )
        )
        if (
            are_bounds or (len(examples) > 3 and len(numbers) == 2 and not is_symmetric)
        ) and not is_handled(one, other):
            yield f"{one} <= {other}"
    for name in of(str) if evidence.is_predicate else ():
        if any(" " in e[name] for e in examples) and not evidence.about(name).allows_empty:
            yield f"not {name}.isspace()"
    for table in of(dict):
        may_lack = "get" in evidence.uses and not graph_of([e[table] for e in examples])
        for key in (n for n in of(int, str) if not (is_handled(n, table) or may_lack)):
            yield f"{key} in {table}"


def _cell(pair: list[str], grid: str, examples: list[Values]) -> list[str]:
    """If two numbers are a row and a column of a grid in every example, that they stay in it."""
    rows = (row for example in examples for row in example[grid] or [None])
    if isinstance(examples[0][grid], str) or not all(
        isinstance(r, list | tuple | str) for r in rows
    ):
        return []
    readings = [
        [f"{row} < len({grid})", f"{column} < len({grid}[0])"] for row, column in (pair, pair[::-1])
    ]
    fitting = [r for r in readings if all(satisfies(text, e) for text in r for e in examples)]
    # Which of x and y is the row is a matter of habit, so then both must fit.
    is_plain = re.fullmatch(r"i|l|r|lig\w*|row\w*", pair[0])
    return [text for reading in fitting[: 1 if is_plain else 2] for text in reading]


def _free_names(expression: str) -> set[str]:
    names = [node for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Name)]
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - bound - NAMES.keys()
