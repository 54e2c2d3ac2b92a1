"""Reads YAML into typed records, remembering each value's line for error messages.

Scalars stay strings until a field says what they are: YAML's own typing would turn
`no` into false, `010` into 8 and `1:30` into 90.
"""

import math
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NoReturn, Union, get_args, get_origin

import msgspec
import yaml

from graders.course.checks import KINDS, Check
from graders.errors import InputError
from graders.text import decode, nearest, shorten

MAX_BYTES = 1_000_000
MAX_VALUES = 100_000

Key = tuple[str | int, ...]
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_SHAPES: dict[type, type] = {yaml.MappingNode: dict, yaml.SequenceNode: tuple}
_fields = cache(msgspec.structs.fields)


def suggestion(word: str, choices: list[str]) -> str:
    close = nearest(word, choices)
    if close:
        return f"Did you mean `{close}`?"
    return f"Choose from: {', '.join(choices)}." if choices else "None is defined yet."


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
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Key, int] = {}

    def fail(self, key: Key, problem: str) -> NoReturn:
        while key and key not in self._lines:
            key = key[:-1]
        self._fail_at(self._lines.get(key, 1), problem)

    def load_if_present(self, shape: Any) -> Any:
        """`shape` is a tuple or a dict, which is empty without the file."""
        return self.load(shape) if self.path.exists() else get_origin(shape)()

    def load(self, shape: Any) -> Any:
        text = self._read()
        try:
            root = yaml.compose(text, Loader=_Loader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            remedy = "Indent with spaces, not tabs, and put quotes around any text that holds `: `."
            if mark and "\xa0" in "".join(text.splitlines()[max(mark.line - 1, 0) : mark.line + 1]):
                remedy = "There is a non-breaking space here. Type it again as a plain one."
            if "escape" in (error.problem or ""):
                remedy = "Put text that holds a backslash in 'single quotes'."
            self._fail_at(
                mark.line + 1 if mark else 1, f"this is not valid YAML ({error.problem}). {remedy}"
            )
        except yaml.YAMLError:
            self._fail_at(1, "the file holds control characters. Save it as plain UTF-8 text.")
        if root is None:
            if get_origin(shape) in (tuple, dict):
                return get_origin(shape)()
            self._fail_at(1, "the file is empty. Start it with `format: 1`.")
        return self._convert(root, shape, ())

    def _fail_at(self, line: int, problem: str) -> NoReturn:
        raise InputError("invalid-spec", file=str(self.path), line=line, problem=problem)

    def _read(self) -> str:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError("unreadable", path=str(self.path), why=error.strerror or "") from None
        if len(data) > MAX_BYTES:
            self._fail_at(1, f"the file is over {MAX_BYTES:,} bytes. Make it shorter.")
        text = decode(data)
        if text is None:
            self._fail_at(1, "this is not a text file. Save it as plain UTF-8 text.")
        return text

    def _convert(self, node: yaml.Node, shape: Any, key: Key) -> Any:
        self._lines.setdefault(key, node.start_mark.line + 1)
        if len(self._lines) > MAX_VALUES:
            self.fail(key, f"the file holds over {MAX_VALUES:,} values. Use fewer aliases.")
        origin, parts = get_origin(shape), get_args(shape)
        if origin in (Union, UnionType):
            if NoneType in parts and node.value in ("", "null", "~"):
                return None
            wanted = _SHAPES.get(type(node), str)
            fitting = (p for p in parts if (get_origin(p) or p) is wanted)
            chosen = next(fitting, parts[0])
            return self._convert(node, chosen, key)
        if origin is tuple:
            if node.value == "":
                return ()
            if not isinstance(node, yaml.SequenceNode):
                self.fail(key, f"{_name(key)} must be a list: `[a, b]`, or one `- item` per line.")
            return tuple(self._convert(n, parts[0], (*key, i)) for i, n in enumerate(node.value))
        if origin is dict:
            return {
                self._scalar(name, parts[0], (*key, name)): self._convert(n, parts[1], (*key, name))
                for name, n in self._entries(node, key).items()
            }
        if isinstance(shape, type) and issubclass(shape, msgspec.Struct):
            return self._record(node, shape, key)
        if not isinstance(node, yaml.ScalarNode):
            self.fail(key, f"in {_name(key)}, this must be a single value. Put it in quotes.")
        return self._scalar(node.value, shape, key)

    def _entries(self, node: yaml.Node, key: Key) -> dict[str, yaml.Node]:
        if isinstance(node, yaml.ScalarNode) and not node.value:
            return {}
        if not isinstance(node, yaml.MappingNode):
            self.fail(key, f"{_name(key)} must be made of `key: value` lines.")
        entries: dict[str, yaml.Node] = {}
        for name, value in node.value:
            line = name.start_mark.line + 1
            if not isinstance(name, yaml.ScalarNode):
                self._fail_at(line, "a key must be a plain word. Put this text in quotes.")
            if node.flow_style and value.value == "" and not value.style:
                self._fail_at(
                    line, f"`{name.value}` follows a comma. Put the whole text in quotes."
                )
            if name.value in entries:
                first = self._lines[(*key, name.value)]
                self._fail_at(line, f"`{name.value}` is already set on line {first}. Keep one.")
            self._lines[(*key, name.value)] = line
            entries[name.value] = value
        return entries

    def _record(self, node: yaml.Node, shape: type[msgspec.Struct], key: Key) -> msgspec.Struct:
        entries = self._entries(node, key)
        if shape is Check:
            shape, entries = self._kind(entries, key)
        fields = {field.name: field for field in _fields(shape)}
        values = {}
        # The version goes first: a newer format explains its unknown keys.
        for name, value in sorted(entries.items(), key=lambda e: e[0] != "format"):
            if name not in fields:
                self.fail((*key, name), f"unknown key `{name}`. {suggestion(name, list(fields))}")
            values[name] = self._convert(value, fields[name].type, (*key, name))
        for name, field in fields.items():
            if field.required and name not in values:
                self.fail(key, f"`{name}` is missing. Add a `{name}:` line.")
        return shape(**values)

    def _kind(
        self, entries: dict[str, yaml.Node], key: Key
    ) -> tuple[type[Check], dict[str, yaml.Node]]:
        """A check's record, and its entries without those that only other kinds have."""
        unset: list[object] = ["", [], "null", "~", "false", "no"]
        named = [name for name in KINDS if name in entries and entries[name].value not in unset]
        if len(named) > 1:
            self.fail(key, f"give only one of `{'`, `'.join(named)}`.")
        kind = KINDS[named[0]] if named else Check
        others = {name for other in KINDS.values() for name in other.__struct_fields__}
        others -= set(kind.__struct_fields__)
        return kind, {name: node for name, node in entries.items() if name not in others}

    def _scalar(self, text: str, shape: Any, key: Key) -> Any:
        shown = f"`{shorten(text, 40)}`"
        if get_origin(shape) is Literal:
            choices = {str(choice): choice for choice in get_args(shape)}
            if text in choices:
                return choices[text]
            if key == ("format",):
                self.fail(key, f"format {shown} is unknown. Upgrade Croupier, or use `format: 1`.")
            self.fail(key, f"{shown} is not allowed here. {suggestion(text, list(choices))}")
        base = get_args(shape)[0] if get_origin(shape) is Annotated else shape
        if base is str:
            return text
        if base is bool:
            if text.lower() not in _BOOLEANS:
                self.fail(key, f"{_name(key)} is {shown}. Write true or false.")
            return _BOOLEANS[text.lower()]
        try:
            value = base(text)
            if not math.isfinite(value):
                raise ValueError
            return msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            self.fail(key, f"{_name(key)} is out of range. {error}.")
        except (ValueError, OverflowError):
            example = "a whole number, such as 2" if base is int else "a number, such as 2 or 1.5"
            self.fail(key, f"{_name(key)} is {shown}. Write {example}.")


def _name(key: Key) -> str:
    return next((f"`{part}`" for part in reversed(key) if isinstance(part, str)), "the file")
