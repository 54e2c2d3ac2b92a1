"""How calls and values are written in Python, in examples and in reports."""

import ast
import posixpath
from collections.abc import Iterable, Sequence

from graders.languages.language import Code
from graders.values import Items, Made, Source, Value, everything_in, parts, reprs
from graders.values.steps import DRAWS, TYPED, Step

_OPERATORS = {
    "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+", "sub": "-",
    "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**", "matmul": "@",
    "and": "&", "or": "|", "xor": "^",
}  # fmt: skip
SPECIAL = {
    **{f"__{name}__": f"{{it}} {sign} {{0}}" for name, sign in _OPERATORS.items()},
    **{f"__r{name}__": f"{{0}} {_OPERATORS[name]} {{it}}" for name in ("add", "sub", "mul")},
    **{f"__i{name}__": f"{{it}} {_OPERATORS[name]}= {{0}}" for name in ("add", "sub", "mul")},
    **{f"__{name}__": f"{name}({{it}})" for name in ("str", "repr", "len", "bool", "abs", "int", "float", "next")},
    "__iter__": "list({it})",
    "__reversed__": "list(reversed({it}))",
    "__neg__": "-{it}",
    "__contains__": "{0} in {it}",
    "__getitem__": "{it}[{0}]",
    "__setitem__": "{it}[{0}] = {1}",
    "__delitem__": "del {it}[{0}]",
    "__hash__": "len({{{it}, {0}}})",
}  # fmt: skip
"""How each special method is used. The host's `members` does the same."""


def as_python(text: str) -> str:
    return text


def show(value: Value) -> str:
    is_array = isinstance(value, Items) and value.kind == "array"
    return reprs.show(parts(value) if is_array else value)


def expression(value: Value, hint: str = "") -> str:
    return reprs.source(value)


def step(step: Step, hints: Sequence[str] = ()) -> str:
    call = step.call
    if isinstance(call, Source):
        return call.text + remark(step.typed)
    unseen = dict(call.keywords)
    named = {key: value for key, value in call.keywords if key not in (TYPED, DRAWS)}
    text = reprs.call(call.name, call.arguments, named)
    if step.on:
        text = _use(step.on, call, text)
    is_in_place = call.name in ("__iadd__", "__isub__", "__imul__")
    kept = f"{step.into} = " if step.into and not is_in_place else ""
    return kept + text + remark(parts(unseen.get(TYPED)), parts(unseen.get(DRAWS)))


def _use(variable: str, call: Made, text: str) -> str:
    given = [*map(reprs.source, call.arguments)]
    if call.name in SPECIAL:
        return SPECIAL[call.name].format(*given, it=variable)
    if call.name.startswith("."):
        return along(variable, [step for step in call.name.split(".") if step])
    if call.name.endswith("="):
        return f"{variable}.{call.name[:-1]} = {given[0]}"
    return f"{variable}.{text}".replace(".__call__(", "(")


def along(source: str, path: Sequence[str]) -> str:
    """What the host's `members.walk` reads."""
    if not path:
        return source
    if path[0] == "__str__()":
        return along(f"str({source})", path[1:])
    if path[0] == "*":
        return f"[{along('x', path[1:])} for x in {source}]" if path[1:] else f"list({source})"
    return f"len({source})" if path[0] == "#" else along(f"{source}.{path[0]}", path[1:])


def remark(typed: Sequence[object], draws: Sequence[Value] = ()) -> str:
    """The comment that says what a call is given at the keyboard, and by chance."""
    drawn = f"  # random(): {' '.join(map(str, draws[:3]))} …" if draws else ""
    return drawn + (f"  # {' '.join(f'{line!s}⏎' for line in typed)}" if typed else "")


def ignoring_errors(line: str) -> str:
    return f"try: {line}\nexcept Exception: pass"


def assignment(name: str, value: Value, hint: str) -> str:
    return f"{name} = {reprs.source(value)}"


def display(source: str, value: Value) -> str:
    """The line that prints this value as a report shows it. A statement is left as it is."""
    source, mark, comment = source.partition("  # ")
    try:
        ast.parse(source, mode="eval")
    except SyntaxError:
        return source + mark + comment
    return _printing(source, value) + mark + comment


def _printing(source: str, value: Value) -> str:
    if isinstance(value, Items) and value.kind == "array":
        return f"print({source}.tolist())"
    if isinstance(value, Items) and value.kind != "deque":
        source = (
            f"[*{source}]"
            if not value.goes_on
            else f"[x for _, x in zip(range({len(value.items)}), {source})]"
        )
    is_bare = value is None or type(value) in (bool, int, float, list, tuple, dict, set)
    return f"print({source})" if is_bare else f"print(repr({source}))"


def preamble(program: Code, names: Iterable[str], values: Value = ()) -> list[str]:
    """The imports with which a script runs from the program's folder."""
    held = list(everything_in(values))
    imports: dict[str, list[str]] = {}
    for name in dict.fromkeys([*names, *(part.name for part in held if type(part) is Made)]):
        file = posixpath.relpath(
            program.defining_file(name), posixpath.dirname(program.entry) or "."
        )
        imports.setdefault(file.removesuffix(".py").replace("/", "."), []).append(name)
    kinds = {part.kind if isinstance(part, Items) else type(part).__name__ for part in held}
    homes = {
        "array": "numpy",
        "deque": "collections",
        "Fraction": "fractions",
        "Decimal": "decimal",
    }
    return [f"from {home} import {kind}" for kind, home in homes.items() if kind in kinds] + [
        f"from {module} import {', '.join(listed)}"
        if all(map(str.isidentifier, module.split("."))) and not module.endswith(".ipynb")
        else f"# {module}: {', '.join(listed)}"
        for module, listed in imports.items()
    ]
