"""What a test has done to a program, as lines of Python that a student can run."""

import ast
import re
from collections import Counter
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from graders.checks.pytests.standins import ARITHMETIC, ORDERS, Mirror, StandIn, is_stand_in
from graders.languages.python.literals import remark
from graders.running.program import Program
from graders.text import printable
from graders.values import Opaque, Source, Value, reprs

_SIGNS = {**ARITHMETIC, **ORDERS, "eq": "=="}
_FORMS = {
    **{name: f"{{}} {sign} {{}}" for name, sign in _SIGNS.items()},
    **{f"i{name}": f"{{}} {sign}= {{}}" for name, sign in ARITHMETIC.items()},
    **{"getitem": "{}[{}]", "setitem": "{}[{}] = {}", "delitem": "del {}[{}]"},
    **{"contains": "{1} in {0}", "neg": "-{}", "pos": "+{}", "invert": "~{}"},
    **{"enter": "{}.__enter__()", "exit": "{}.__exit__(None, None, None)"},
}
_ACTIONS = ("call", "setattr", "delattr", "setitem", "delitem", "next", "enter", "exit")
_UNSEEN = ("contents", "equals_anything", "hash", "module", "seed", "dir")
_LITERALS = (type(None), bool, int, float, complex, str, bytes)
_MAX_LINES, _MAX_DEPTH, _MAX_LENGTH = 3000, 50, 600


@dataclass
class Line:
    operation: str
    source: str = ""
    uses: set[str] = field(default_factory=set)
    """The variables that it reads or makes."""
    names: set[str] = field(default_factory=set)
    """The program's own, which it needs."""
    is_literal: bool = True
    """Whether its source says all there is to it."""
    arguments: list[tuple[Any, str]] = field(default_factory=list)
    """The containers that it was given, each with its source at the time."""
    setup: list[str] = field(default_factory=list)
    call: str = ""
    """Its source before any of those was given a variable."""
    typed: list[str] = field(default_factory=list)
    value: Any = None
    shown: str = ""
    """Its value as it came, which the test may go on to change."""
    into: str = ""
    has_raised: bool = False

    @property
    def is_action(self) -> bool:
        return self.operation in _ACTIONS or bool(self.into) or self.operation[1:] in ARITHMETIC

    def text(self, source: str = "") -> str:
        own = f"{self.into} = {self.source}" if self.into else self.source
        return (source or own) + remark(self.typed)


class Journal:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.files: dict[str, str | None] = {}
        """Those that the test has given to the program."""
        self.printed = ""
        self.is_indiscriminate = False
        """Whether an object has said that it equals anything."""
        self.latest_names: set[str] = set()
        self._known: dict[int, Line] = {}
        """How each stand-in, and each container that has a variable, is written."""
        self._counts: Counter[str] = Counter()

    def copy(self) -> "Journal":
        other = Journal()
        vars(other).update({name: copy(part) for name, part in vars(self).items()})
        return other

    def start(self, operation: str, operands: tuple[Any, ...], is_nested: bool) -> Line:
        line = Line(operation)
        if operation not in _UNSEEN and not is_nested:
            line.source = line.call = self._source(line, operands)
            self.latest_names = line.names
            self.lines.append(line)
            del self.lines[:-_MAX_LINES]
        return line

    def answered(self, line: Line, answer: object, is_typed: bool) -> None:
        line.is_literal = False
        line.typed += [answer] if is_typed and isinstance(answer, str) else []

    def finish(self, line: Line, value: Any, has_raised: bool) -> None:
        line.value, line.has_raised = value, has_raised
        for container, before in line.arguments:
            if reprs.source(self._plain(container, Line(""))) != before:
                self._name_argument(line, container, before)
        if line.source and not has_raised:
            self._name_result(line, value)
            line.shown = self.show(value)

    def _name_argument(self, line: Line, container: object, before: str) -> None:
        """One that the call has changed, or that the test looks at again."""
        name = self._variable(type(container).__name__)
        line.setup.append(f"{name} = {before}")
        head, _, rest = line.source.partition("(")
        line.source = f"{head}({rest.replace(before, name, 1)}"
        line.uses.add(name)
        self._known[id(container)] = Line("", name, {name}, line.names, value=container)

    def _name_result(self, line: Line, value: Any) -> None:
        if is_stand_in(value) and id(value) not in self._known:
            if line.operation not in ("lookup", "getattr"):
                line.into = self._variable(type(value).__name__)
                line.uses.add(line.into)
            source, uses = (line.into, {line.into}) if line.into else (line.source, line.uses)
            self._known[id(value)] = Line(
                "", source, uses, line.names, line.is_literal, value=value
            )
        elif type(value) in (list, tuple):
            for at, item in enumerate(value):
                if is_stand_in(item) and id(item) not in self._known:
                    line.into = line.into or self._variable(type(value).__name__)
                    line.uses.add(line.into)
                    source = f"{line.into}[{at}]"
                    self._known[id(item)] = Line("", source, {line.into}, line.names, value=item)

    def _variable(self, kind: str) -> str:
        stem = kind.lower() if kind.isidentifier() else "object"
        self._counts[stem] += 1
        return f"{stem}{self._counts[stem]}"

    def _source(self, line: Line, operands: tuple[Any, ...]) -> str:
        operation = line.operation
        if operation == "lookup":
            line.names.add(operands[0])
            return str(operands[0])
        if operation == "call":
            function, arguments, keywords = operands
            given = (*arguments, *(value for _, value in keywords))
            texts = [reprs.source(self._plain(value, line)) for value in given]
            pairs = zip(given, texts, strict=True)
            line.arguments = [
                (v, t)
                for v, t in pairs
                if type(v) in (list, dict, set) and id(v) not in self._known
            ]
            named = ["" for _ in arguments] + [f"{key}=" for key, _ in keywords]
            listed = ", ".join(key + text for key, text in zip(named, texts, strict=True))
            return f"{reprs.source(self._plain(function, line))}({listed})"
        texts = [reprs.source(self._plain(operand, line)) for operand in operands]
        if operation.endswith("attr"):
            form = {"getattr": "{}", "setattr": "{} = {}", "delattr": "del {}"}[operation]
            return form.format(f"{texts[0]}.{operands[1]}", *texts[2:])
        return _FORMS.get(operation, f"{operation}({{}})").format(*texts)

    def _plain(self, value: Any, line: Line, depth: int = 0, is_named: bool = True) -> Value:
        """With a name in place of whatever has one. `line` learns what that needs."""
        kind = type(value)
        if kind in _LITERALS:
            line.is_literal &= kind is not float or value - value == 0
            return value  # type: ignore[no-any-return]
        if (known := self._known.get(id(value))) and (is_named or is_stand_in(value)):
            line.uses |= known.uses
            line.names |= known.names
            line.is_literal &= known.is_literal
            return Source(known.source)
        if kind in (list, tuple, set, frozenset, dict) and depth < _MAX_DEPTH:
            inside = [p for pair in value.items() for p in pair] if kind is dict else value
            items = [self._plain(item, line, depth + 1, is_named) for item in inside]
            return dict(zip(items[::2], items[1::2], strict=True)) if kind is dict else kind(items)
        line.is_literal = False
        return Opaque(_described(value))

    def show(self, value: Any) -> str:
        return reprs.show(self._plain(value, Line(""), is_named=False))

    def giving(self, value: object) -> Line | None:
        """The latest line that gave this very value, or a variable that holds it."""
        for container, before in self.last.arguments if self.last else ():
            if container is value and id(value) not in self._known and self.show(value) == before:
                self._name_argument(self.last, container, before)  # type: ignore[arg-type]
        if id(value) in self._known and not is_stand_in(value):
            return self._known[id(value)]
        given = (line for line in reversed(self.lines) if line.value is value)
        return next((line for line in given if line.shown == self.show(value)), None)

    @property
    def last(self) -> Line | None:
        """pytest asks for texts of its own accord."""
        return next((one for one in reversed(self.lines) if one.operation != "repr"), None)

    def leading_to(self, last: Line) -> list[Line]:
        """The earlier actions that share a variable with it, or that can only be for their effect."""
        end = next((at for at, line in enumerate(self.lines) if line is last), len(self.lines))
        uses, kept = set(last.uses), []
        for line in reversed(self.lines[:end]):
            is_for_effect = line.value is None and not line.uses and line.names != last.names
            if line.is_action and (line.uses & uses or is_for_effect):
                uses |= line.uses
                kept.append(line)
        return kept[::-1]

    def script(self, program: Program, last: Line | None = None, shows: bool = False) -> list[str]:
        """If it `shows`, the last line prints its value."""
        if not (last := last or self.last):
            return []
        earlier, notation = self.leading_to(last), program.language.notation
        names = sorted({name for line in (*earlier, last) for name in line.names})
        lines = notation.preamble(program.submission, names)
        for line in earlier:
            lines += line.setup
            lines += [notation.ignoring_errors(line.text()) if line.has_raised else line.text()]
        shown = notation.display(last.source, last.value if type(last.value) is str else None)
        lines += [*last.setup, last.text(shown if shows else last.source)]
        text = _renumbered("\n".join(lines), {v for line in (*earlier, last) for v in line.uses})
        return [_cut(printable(line)) for line in text.split("\n")]


def _renumbered(script: str, variables: set[str]) -> str:
    """From 1, as the lines that made the others are not shown."""
    counts, names = Counter[str](), dict[str, str]()
    for old in dict.fromkeys(word for word in re.findall(r"\w+", script) if word in variables):
        counts[stem := old.rstrip("0123456789")] += 1
        names[old] = f"{stem}{counts[stem]}"
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), script)


def _described(value: Any) -> str:
    """Without asking the program."""
    if issubclass(type(value), Mirror):
        return str(value.__name__)
    if issubclass(type(value), StandIn) or is_stand_in(value):
        return f"<{type(value).__name__}>"
    if type(value) in (list, tuple, set, frozenset, dict):
        return "..."
    if type(value).__name__.endswith("Path"):
        return repr(value.name)
    name = getattr(value, "__name__", None) if callable(value) else None
    if name == "<lambda>":
        return _lambda_at(value.__code__.co_filename, value.__code__.co_firstlineno)
    return name if isinstance(name, str) else re.sub(r" (at 0x\w+|id='\d+')", "", repr(value))


@lru_cache(maxsize=100)
def _lambda_at(file: str, line: int) -> str:
    with suppress(OSError, SyntaxError):
        nodes = ast.walk(ast.parse(Path(file).read_bytes()))
        found = [node for node in nodes if isinstance(node, ast.Lambda) and node.lineno == line]
        if len(found) == 1:
            return ast.unparse(found[0])
    return "<lambda>"


def _cut(line: str) -> str:
    return line if len(line) <= _MAX_LENGTH else f"{line[: _MAX_LENGTH - 100]}…{line[-99:]}"
