"""The kinds of input, which a results folder may waive, that a call or a step is of."""

import ast
from contextlib import suppress

from graders.checks import waivers
from graders.checks.calls import requests
from graders.course.calls import CONSTRUCTOR
from graders.oracle.frozen import Case, Suite
from graders.values import Made, steps


def of_call(name: str, suite: Suite, case: Case) -> waivers.Kinds:
    """An argument is known by its name, or by its position."""
    call, raises = requests.decode(name, case.input), bool(case.expected.raises)
    named = dict(zip((name for name, _ in suite.parameters), call.arguments, strict=False))
    return waivers.of_call(name, named | dict(call.keywords), raises) | _numbered(
        name, [*call.arguments], raises
    )


def of_step(owner: str, case: Case, raises: bool) -> waivers.Kinds:
    if case.is_probe or not case.part:
        return set()
    call = steps.decode(case.input).call
    arguments = [*call.arguments] if isinstance(call, Made) else _literals(call.text)
    name = owner if case.part in (CONSTRUCTOR, owner) else f"{owner}.{case.part}"
    return _numbered(name, [*arguments], raises)


def _literals(source: str) -> list[object]:
    call = next((n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Call)), None)
    arguments: list[object] = []
    for node in call.args if call else ():
        arguments.append(object())
        with suppress(ValueError, TypeError):
            arguments[-1] = ast.literal_eval(node)
    return arguments


def _numbered(name: str, arguments: list[object], raises: bool) -> waivers.Kinds:
    return waivers.of_call(name, {str(at): one for at, one in enumerate(arguments, 1)}, raises)
