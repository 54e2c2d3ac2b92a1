"""How calls and values are written in Java, so that a report's lines can be pasted into jshell."""

import json
import re
from collections.abc import Iterable, Sequence

from graders.languages.language import Code
from graders.languages.routines import Signatures
from graders.text import printable, shorten
from graders.values import Instance, Made, Source, Value, parts, reprs
from graders.values.steps import DRAWS, TYPED, Step

_SUFFIXES = {"long": "L", "Long": "L", "float": "f", "Float": "f"}
_USUAL_TYPES = {
    bool: "(?i)boolean",
    int: "(?i)int|integer|long|short|byte|double|float",
    float: "(?i)double|float",
    str: r"String|char|Character|char\[\]",
    list: r".*(\]|>|\.\.\.)",
}
_CONTAINERS = {"List": "ArrayList", "Collection": "ArrayList", "Iterable": "ArrayList"}
_CONTAINERS |= {"Set": "HashSet", "Map": "HashMap", "Queue": "LinkedList", "Deque": "LinkedList"}
_PYTHONISMS = {
    r" is None$": " == null",
    r"\[(.*) for it in \[(.*)\] for _ in range\((\d+)\)\]$": (
        r"Stream.of(\2).flatMap(it -> Stream.generate(() -> \1).limit(\3)).toList()"
    ),
    r"\[(.*) for _ in range\((\d+)\)\]$": r"Stream.generate(() -> \1).limit(\2).toList()",
    r";$": "",
}
"""In the line that a report ends with."""


class JavaNotation:
    def __init__(self, signatures: Signatures) -> None:
        """A list may be an array, and a text a char: the solution's `signatures` say which."""
        self._signatures = signatures

    def as_python(self, text: str) -> str:
        from graders.languages.java import translation

        return translation.as_python(text)

    def show(self, value: Value) -> str:
        return shorten(printable(_shown(value)), 300)

    def expression(self, value: Value, hint: str = "") -> str:
        """`hint` is the parameter's type, as the source writes it."""
        match value:
            case Made():
                return self._call(value)
            case list() | set() | tuple():
                return self._series(parts(value), hint or "Set" * isinstance(value, set))
            case dict():
                kinds = _arguments_of(hint)
                items = [self.expression(p, kinds[at % 2]) for at, p in enumerate(parts(value))]
                return f"new {_container(hint or 'Map')}<>(Map.of({', '.join(items)}))"
            case str() if hint in ("char", "Character") and len(value) == 1:
                return repr(value) if value != "'" else r"'\''"
            case str() if hint == "char[]":
                return f"{_shown(value)}.toCharArray()"
            case int() | float() if not isinstance(value, bool):
                return _number(value, hint)
        return _shown(value)

    def _series(self, items: list[Value], hint: str) -> str:
        hint = hint.replace("...", "[]")
        kind = hint[:-2] if hint.endswith("[]") else _arguments_of(hint)[0]
        listed = ", ".join(self.expression(item, kind) for item in items)
        if hint.endswith("[]"):
            return f"new {re.sub('<.*>', '', hint)}{{{listed}}}"
        maker = "Arrays.asList" if None in items else "List.of"
        return f"new {_container(hint or 'List')}<>({maker}({listed}))"

    def step(self, step: Step, hints: Sequence[str] = ()) -> str:
        call = step.call
        if isinstance(call, Source):
            return call.text + _remark(() if "⏎" in call.text else step.typed, ())
        unseen = dict(call.keywords)
        text = self._use(step.on, call) if step.on else self._call(call, hints)
        if step.into:
            text = (
                f"{call.name if _constructs(call) and not step.on else 'var'} {step.into} = {text}"
            )
        end = ";" if step.into or (step.on and not call.name.startswith(".")) else ""
        return text + end + _remark(parts(unseen.get(TYPED)), parts(unseen.get(DRAWS)))

    def _use(self, variable: str, call: Made) -> str:
        if call.name.startswith("."):
            return variable + call.name.rstrip(".")
        if call.name.endswith("="):
            return f"{variable}.{call.name[:-1]} = {self.expression(call.arguments[0])}"
        if call.name == "hashCode" and call.arguments:
            other = self.expression(call.arguments[0])
            return f"!{variable}.equals({other}) || {variable}.hashCode() == {other}.hashCode()"
        text = f"{variable}.{call.name}({self._listed(call, ())})"
        return f"Integer.signum({text})" if call.name in ("compareTo", "compare") else text

    def _call(self, call: Made, hints: Sequence[str] = ()) -> str:
        return f"{'new ' * _constructs(call)}{call.name}({self._listed(call, hints)})"

    def _listed(self, call: Made, hints: Sequence[str]) -> str:
        keys = (call.name, f"{call.name}.__init__")
        overloads = [
            signature.types
            for key, own in self._signatures.items()
            if key in keys or key.endswith(f".{call.name}")
            for signature in own
            if len(signature.types) == len(call.arguments)
        ]
        types = max(overloads, key=lambda own: sum(map(_suits, call.arguments, own)), default=hints)
        declared = [*types, *[""] * len(call.arguments)]
        return ", ".join(map(self.expression, call.arguments, declared))

    def ignoring_errors(self, line: str) -> str:
        return f"try {{ {line.rstrip(';')}; }} catch (Exception ignored) {{ }}"

    def assignment(self, name: str, value: Value, hint: str) -> str:
        return f"{hint.replace('...', '[]') or 'var'} {name} = {self.expression(value, hint)};"

    def display(self, source: str, value: Value) -> str:
        for pattern, replacement in _PYTHONISMS.items():
            source = re.sub(pattern, replacement, source)
        return source

    def preamble(self, program: Code, names: Iterable[str], values: Value = ()) -> list[str]:
        return []


def _constructs(call: Made) -> bool:
    return call.name[:1].isupper()


def _suits(value: Value, declared: str) -> int:
    if type(value) not in _USUAL_TYPES:
        return not any(re.fullmatch(usual, declared) for usual in _USUAL_TYPES.values())
    is_exact = (type(value), declared) in ((int, "int"), (str, "String"))
    return bool(re.fullmatch(_USUAL_TYPES[type(value)], declared)) + is_exact


def _container(hint: str) -> str:
    name = hint.partition("<")[0]
    return _CONTAINERS.get(name, name if len(name) > 1 and name != "Object" else "ArrayList")


def _arguments_of(hint: str) -> tuple[str, str]:
    """The types between its angle brackets. A key is taken to have none of its own."""
    inside = hint.partition("<")[2].removesuffix(">")
    first, _, second = (
        inside.partition(",") if "Map<" in hint[: hint.find("<") + 1] else (inside, "", "")
    )
    return first.strip(), second.strip()


def _number(number: float, hint: str) -> str:
    if isinstance(number, int) and hint == "Double":
        return f"{number}.0"
    is_long = isinstance(number, int) and abs(number) >= 2**31
    return reprs.source(number) + _SUFFIXES.get(hint, "L" * is_long)


def _remark(typed: Sequence[Value], draws: Sequence[Value]) -> str:
    drawn = f"  // Math.random(): {' '.join(map(str, draws[:3]))} …" if draws else ""
    return drawn + (f"  // {' '.join(f'{line!s}⏎' for line in typed)}" if typed else "")


def _shown(value: Value) -> str:
    if value is None or isinstance(value, bool | str | float):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_shown(k)}={_shown(v)}' for k, v in value.items())}}}"
    if isinstance(value, list | set):
        return f"[{', '.join(map(_shown, parts(value)))}]"
    if isinstance(value, Instance):
        fields = (f"{look.removeprefix('{}.')}={_shown(part)}" for look, part in value.fields)
        return f"{value.kind}[{', '.join(fields)}]"
    return reprs.source(value)
