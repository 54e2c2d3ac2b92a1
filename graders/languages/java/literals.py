"""How calls and values are written in Java, in examples and in reports."""

import json
import re
from collections.abc import Iterable, Sequence

from graders.languages.language import Code
from graders.text import printable, shorten
from graders.values import Source, Value, parts, showing
from graders.values.steps import Step

_QUOTED = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')""")
_REWRITES = {
    r"^\s*System\.out\.println\((.*)\);?\s*$": r"\1",
    r"^\s*(?:final\s+)?[\w.]+(?:<.*>)?(?:\[\])*\s+(\w+)\s*=": r"\1 =",
    r"new\s+\w+\[0\]|new\s+\w+(?:<[^()]*>)?\(\)": "[]",
    r"new\s+\w+(?:\s*\[\])+\s*": "",
    r"new\s+\w+<[^()]*>\(|Arrays\.(?:deepToString|toString)\(": "(",
    r"\b(?:List\.of|Arrays\.asList)\(": "__list__(",
    r"\b(\d+(?:\.\d+)?)[lLfFdD]\b": r"\1",
    r"\btrue\b": "True",
    r"\bfalse\b": "False",
    r"\bnull\b": "None",
    r";\s*$": "",
}


def as_python(text: str) -> str:
    """A call or a value. Python's own notation is left as it is."""
    quoted = _QUOTED.findall(text)
    code = _QUOTED.sub("\0", text)
    for pattern, replacement in _REWRITES.items():
        code = re.sub(pattern, replacement, code)
    if not re.search(r"\{[^{}]*:", code):
        code = code.replace("{", "[").replace("}", "]")
    while (listed := re.sub(r"__list__\(([^()]*)\)", r"[\1]", code)) != code:
        code = listed
    return re.sub("\0", lambda _: quoted.pop(0), code).strip()


def show(value: Value) -> str:
    return shorten(printable(_written(value, "[]")), 300)


def expression(value: Value, hint: str = "") -> str:
    """`hint` is the parameter's type, as the source writes it."""
    if isinstance(value, str) and hint in ("char", "Character"):
        return repr(value) if value != "'" else r"'\''"
    if not isinstance(value, list) or not hint:
        suffix = {"long": "L", "Long": "L", "float": "f", "Float": "f"}.get(hint, "")
        return _written(value, "{}") + suffix
    if hint.endswith("[]"):
        return f"new {hint}{{{', '.join(expression(item, hint[:-2]) for item in value)}}}"
    item_type = hint.partition("<")[2].removesuffix(">")
    return f"new ArrayList<>(List.of({', '.join(expression(item, item_type) for item in value)}))"


def step(step: Step, hints: Sequence[str] = ()) -> str:
    if isinstance(step.call, Source):
        return step.call.text
    declared = [*hints, *[""] * len(step.call.arguments)]
    return f"{step.call.name}({', '.join(map(expression, step.call.arguments, declared))})"


def ignoring_errors(line: str) -> str:
    return f"try {{ {line.rstrip(';')}; }} catch (RuntimeException ignored) {{ }}"


def assignment(name: str, value: Value, hint: str) -> str:
    return f"{hint or 'var'} {name} = {expression(value, hint)};"


def display(source: str, value: Value) -> str:
    return source


def preamble(program: Code, names: Iterable[str], values: Value = ()) -> list[str]:
    return []


def _written(value: Value, brackets: str) -> str:
    if value is None or isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_written(k, brackets)}={_written(v, brackets)}' for k, v in value.items())}}}"
    if isinstance(value, list | set):
        return (
            brackets[0] + ", ".join(_written(item, brackets) for item in parts(value)) + brackets[1]
        )
    return showing.source(value)
