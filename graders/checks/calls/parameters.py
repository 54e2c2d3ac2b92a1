"""Which argument of a call goes to which parameter."""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import structs

from graders.languages.routines import Parameter
from graders.values import Made, Value, everything_in, kind_name, parts, rebuilt
from graders.values.steps import DRAWS, TYPED

UNSEEN = (TYPED, DRAWS)
_PLAIN = ("bool", "int", "float", "str", "char", "list", "set", "dict", "object")
_WIDENINGS = (("int", "float"), ("str", "char"), ("list", "set"))


def bind(parameters: Sequence[Parameter], call: Made) -> dict[str, Value] | None:
    """The arguments by their parameters' names, or None if they do not fit."""
    values: dict[str, Value] = {}
    left, keywords = list(call.arguments), dict(call.keywords)
    unseen = {name: keywords.pop(name) for name in UNSEEN if name in keywords}
    for parameter in parameters:
        name = parameter.name
        if name.startswith("**"):
            values[name], keywords = keywords, {}
        elif name.startswith("*"):
            values[name], left = left, []
        elif name in keywords:
            values[name] = keywords.pop(name)
        elif left:
            values[name] = left.pop(0)
    return None if left or keywords else values | unseen


def nearest_overload(overloads: Sequence[Sequence[Parameter]], call: Made) -> int:
    """The index of the one whose types best suit the arguments."""

    def fit(at: int) -> tuple[bool, int]:
        hints = [parameter.hint for parameter in overloads[at]]
        return len(hints) == len(call.arguments), sum(map(_suits, call.arguments, hints))

    return max(range(len(overloads)), key=fit) if overloads[1:] else 0


def _suits(value: Value, hint: str) -> int:
    kind, wanted = kind_name(value), re.split(r"[\[(]", hint)[0]
    if kind == wanted or (isinstance(value, Made) and f"{kind}(" in hint):
        return 3
    is_object = kind not in _PLAIN and wanted not in _PLAIN
    return 2 if is_object or (kind, wanted) in _WIDENINGS else wanted == "object"


def defaults_of(parameters: Sequence[Parameter]) -> dict[str, Value]:
    defaults: dict[str, Value] = {p.name: None for p in parameters if p.default is not None}
    for parameter in parameters:
        with suppress(ValueError, SyntaxError):
            defaults[parameter.name] = ast.literal_eval(parameter.default or "")
    return defaults


def with_defaults(
    calls: Sequence[Made], parameters_of: Callable[[str], list[Parameter]]
) -> list[Made]:
    """Each object that they build gets as many arguments as the fullest of its class, by position.

    One that is given none stays so, as it often stands for an empty tree or list.
    """
    made = [part for call in calls for part in everything_in(call) if part is not call]
    bound = [(m, bind(parameters_of(m.name), m) or {}) for m in made if type(m) is Made]
    used = {(m.name, name) for m, values in bound for name in values}

    def filled(value: Value) -> Value:
        value = rebuilt(value, [*map(filled, parts(value))]) if parts(value) else value
        if type(value) is not Made or not (value.arguments or value.keywords):
            return value
        parameters = parameters_of(value.name)
        if not parameters or any(p.keyword_only or p.name[0] == "*" for p in parameters):
            return value
        last = max(
            (at for at, p in enumerate(parameters) if (value.name, p.name) in used), default=-1
        )
        values = defaults_of(parameters) | (bind(parameters, value) or {})
        arguments = tuple(values.get(parameter.name) for parameter in parameters[: last + 1])
        return structs.replace(value, arguments=arguments, keywords=())

    return [rebuilt(call, [*map(filled, parts(call))]) for call in calls]
