"""How calls and values are written in Python, in examples and in reports."""

import posixpath
from collections.abc import Iterable

from graders.languages.language import Code
from graders.values import Items, Made, Value, everything_in, showing


def as_python(text: str) -> str:
    return text


def show(value: Value) -> str:
    is_array = isinstance(value, Items) and value.kind == "array"
    return showing.show(list(value.items) if is_array else value)


def expression(value: Value, hint: str = "") -> str:
    return showing.source(value)


def assignment(name: str, value: Value, hint: str) -> str:
    return f"{name} = {showing.source(value)}"


def display(source: str, value: Value) -> str:
    """The line that prints this value as a report shows it."""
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
    parts = list(everything_in(values))
    imports: dict[str, list[str]] = {}
    for name in dict.fromkeys([*names, *(part.name for part in parts if isinstance(part, Made))]):
        file = posixpath.relpath(
            program.defining_file(name), posixpath.dirname(program.entry) or "."
        )
        imports.setdefault(file.removesuffix(".py").replace("/", "."), []).append(name)
    kinds = {part.kind if isinstance(part, Items) else type(part).__name__ for part in parts}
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
