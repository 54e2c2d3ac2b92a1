"""Reads YAML into typed records, remembering each value's line for error messages.

Scalars stay strings until a field says what they are: YAML's own typing would turn
`no` into false, `010` into 8 and `1:30` into 90.
"""

from collections.abc import Callable
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, NoReturn, Union, get_args, get_origin

import msgspec
import yaml

from graders.course.checks import KINDS, Check
from graders.course.problems import Problems
from graders.course.problems import suggestion as suggestion
from graders.course.scalars import (
    BadValue,
    fields_of,
    is_record,
    name_of,
    scalar,
    stand_in,
    syntax_problem,
)
from graders.course.scalars import Key as Key
from graders.errors import InputError
from graders.results import Phrase, as_phrase, say
from graders.text import decode, nearest

MAX_BYTES = 1_000_000
MAX_VALUES = 100_000

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONTAINERS: dict[type, type] = {yaml.MappingNode: dict, yaml.SequenceNode: tuple}


def dump(record: object) -> bytes:
    """YAML that loads back as the same record."""

    class Dumper(yaml.SafeDumper):
        def represent_str(self, data: str) -> yaml.ScalarNode:
            return self.represent_scalar(
                "tag:yaml.org,2002:str", data, "|" if "\n" in data else None
            )

    Dumper.add_representer(str, Dumper.represent_str)
    data = msgspec.json.decode(msgspec.json.encode(record))
    return yaml.dump(data, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=100).encode()


class Document:
    """A bad value is reported and given a stand-in, so that the rest can still be looked at.

    `load` raises what it found, unless the document shares its `problems` with others.
    `prepare` may mend the text first, if it keeps its lines.
    """

    def __init__(
        self, path: Path, prepare: Callable[[str], str] = str, problems: Problems | None = None
    ) -> None:
        self.path, self._prepare = path, prepare
        self._is_alone = problems is None
        self._problems = Problems() if problems is None else problems
        self._lines: dict[Key, int] = {}
        self._spoiled: list[Key] = []

    def is_sound(self, key: Key = ()) -> bool:
        """Whether everything at this key was read as it was written."""
        return not any(key[: len(bad)] == bad[: len(key)] for bad in self._spoiled)

    def report(self, key: Key, problem: Phrase | str) -> None:
        """Nothing is said of a stand-in."""
        if self.is_sound(key):
            self._problems.add(self.path, self._line(key), as_phrase(problem))

    def fail(self, key: Key, problem: Phrase | str) -> NoReturn:
        self.report(key, problem)
        raise self._problems.error()

    def finish(self) -> None:
        if self._problems:
            raise self._problems.error()

    def load_if_present(self, shape: Any) -> Any:
        """`shape` is a tuple or a dict, which is empty without the file."""
        return self.load(shape) if self.path.exists() else get_origin(shape)()

    def load(self, shape: Any) -> Any:
        try:
            root = self._parse()
            if root is None and get_origin(shape) not in (tuple, dict):
                raise BadValue(say("spec.empty"))
            value = stand_in(shape) if root is None else self._value(root, shape, ())
        except BadValue as bad:
            self._spoil((), bad.problem, bad.line)
            value = stand_in(shape)
        if self._is_alone:
            self.finish()
        return value

    def _line(self, key: Key) -> int:
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines.get(key, 1)

    def _spoil(self, key: Key, problem: Phrase, line: int | None = None) -> None:
        self._problems.add(self.path, line or self._line(key), problem)
        self._spoiled.append(key)

    def _parse(self) -> yaml.Node | None:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError("unreadable", path=str(self.path), why=error.strerror or "") from None
        if len(data) > MAX_BYTES:
            raise BadValue(say("spec.too-long", limit=MAX_BYTES // 1000))
        if (text := decode(data)) is None:
            raise BadValue(say("spec.not-text"))
        try:
            root: yaml.Node | None = yaml.compose(self._prepare(text), Loader=_Loader)
        except yaml.MarkedYAMLError as error:
            raise syntax_problem(error, text.splitlines()) from None
        except yaml.YAMLError:
            raise BadValue(say("spec.not-text")) from None
        return root

    def _value(self, node: yaml.Node, shape: Any, key: Key) -> Any:
        self._lines.setdefault(key, node.start_mark.line + 1)
        if len(self._lines) > MAX_VALUES:
            self._spoil(key, say("spec.too-many-values", limit=MAX_VALUES))
            self.finish()
        try:
            return self._convert(node, shape, key)
        except BadValue as bad:
            self._spoil(key, bad.problem)
            return stand_in(shape)

    def _convert(self, node: yaml.Node, shape: Any, key: Key) -> Any:
        origin, parts = get_origin(shape), get_args(shape)
        if origin in (Union, UnionType):
            if NoneType in parts and node.value in ("", "null", "~"):
                return None
            wanted = _CONTAINERS.get(type(node), str)
            fitting = (p for p in parts if (get_origin(p) or p) is wanted)
            return self._convert(node, next(fitting, parts[0]), key)
        if origin is tuple:
            if node.value != "" and not isinstance(node, yaml.SequenceNode):
                raise BadValue(say("spec.not-list", name=name_of(key)))
            return tuple(self._value(n, parts[0], (*key, i)) for i, n in enumerate(node.value))
        if origin is dict:
            return {
                self._value(yaml.ScalarNode("", name, n.start_mark), parts[0], (*key, name)): (
                    self._value(n, parts[1], (*key, name))
                )
                for name, n in self._entries(node, key).items()
            }
        if is_record(shape):
            return self._record(node, shape, key)
        if not isinstance(node, yaml.ScalarNode):
            raise BadValue(say("spec.not-single", name=name_of(key)))
        return scalar(node.value, shape, key)

    def _entries(self, node: yaml.Node, key: Key) -> dict[str, yaml.Node]:
        if isinstance(node, yaml.ScalarNode) and not node.value:
            return {}
        if not isinstance(node, yaml.MappingNode):
            raise BadValue(say("spec.not-mapping", name=name_of(key)))
        entries: dict[str, yaml.Node] = {}
        for name, value in node.value:
            line = name.start_mark.line + 1
            if not isinstance(name, yaml.ScalarNode):
                self._spoil((*key, ""), say("spec.odd-key"), line)
            elif "\xa0" in name.value:
                self._spoil(key, say("spec.hard-space"), line)
            elif node.flow_style and value.value == "" and not value.style:
                self._spoil((*key, name.value), say("spec.after-comma", name=name.value), line)
            elif name.value in entries:
                first = self._lines[(*key, name.value)]
                self._spoil((*key, ""), say("spec.set-twice", name=name.value, line=first), line)
            else:
                self._lines[(*key, name.value)] = line
                entries[name.value] = value
        # YAML's merge key. An anchor comes before its use, unless a mapping holds itself.
        if (base := entries.get("<<")) and base.end_mark.index <= node.start_mark.index:
            return self._entries(entries.pop("<<"), key) | entries
        return entries

    def _record(self, node: yaml.Node, shape: type[msgspec.Struct], key: Key) -> msgspec.Struct:
        entries = self._entries(node, key)
        if shape is Check:
            shape, entries = self._kind(entries, key)
        fields = {field.encode_name: field for field in fields_of(shape)}
        values = {}
        # The version goes first: a newer format explains its unknown keys.
        for name, value in sorted(entries.items(), key=lambda e: e[0] != "format"):
            if name in fields:
                values[fields[name].name] = self._value(value, fields[name].type, (*key, name))
                if (*key, name) == ("format",) and not self.is_sound(("format",)):
                    self._spoiled.append(())
                    break
            else:
                known = [*fields, *KINDS] if shape is Check else list(fields)
                problem = say("spec.unknown-key", name=name, advice=suggestion(name, known))
                self._spoil((*key, nearest(name, known) or name), problem, self._line((*key, name)))
        for name, field in fields.items():
            if field.required and field.name not in values:
                if self.is_sound((*key, name)):
                    self._problems.add(self.path, self._line(key), say("spec.missing", name=name))
                if name != "format":
                    self._spoiled.append((*key, name))
                values[field.name] = stand_in(field.type)
        try:
            return shape(**values)
        except ValueError as error:
            raise BadValue(as_phrase(error.args[0])) from None

    def _kind(
        self, entries: dict[str, yaml.Node], key: Key
    ) -> tuple[type[Check], dict[str, yaml.Node]]:
        """A check's record, and its entries without those that only other kinds have."""
        unset: list[object] = ["", [], "null", "~", "false", "no"]
        named = [name for name in KINDS if name in entries and entries[name].value not in unset]
        if len(named) > 1:
            self._spoil(key, say("spec.two-kinds", kinds="`, `".join(named)))
        kind = KINDS[named[0]] if named else Check
        others = {name for other in KINDS.values() for name in other.__struct_fields__}
        others -= set(kind.__struct_fields__)
        if "focus" in others and "focus" in entries and entries["focus"].value not in unset:
            self.report((*key, "focus"), say("spec.stray-focus"))
        return kind, {name: node for name, node in entries.items() if name not in others}
