"""Changes values in a YAML file that a person also writes in, and leaves every other line as it is.

A round-trip library would not do: the file may be YAML only once `prepare` has mended its lines.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

Data = dict[str, Any]
"""Of texts, lists and mappings."""
Prepare = Callable[[str], str]
_Splice = tuple[int, int, list[str]]
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BARE = re.compile(r"(?!null$)-?\w[\w.+%-]*( \w[\w.-]*)*")
_DROPPED_REMARK = re.compile(r"\s{2,}(# .*)")


def data_of(text: str, prepare: Prepare) -> Data:
    data: Data = yaml.load(prepare(text), _Loader) or {}
    return data


def edited(text: str, prepare: Prepare, wanted: Data, last: str = "") -> str | None:
    """None if the file is written in such a way that something else would change too.

    The key `last` stays at the end, where people add to it.
    """
    ending = "\r\n" if "\r\n" in text else "\n"
    file = _File(text, prepare)
    root = yaml.compose(prepare(text), Loader=_Loader)
    if _is_block(root):
        splices = list(file.splices(root, data_of(text, prepare), wanted, last))
    else:
        written = [line for key, value in wanted.items() for line in file.written(key, value, "")]
        splices = [(0, len(file.lines), [*file.remarks_in(0, len(file.lines)), *written])]
    lines = list(file.lines)
    for start, end, new in sorted(splices, key=lambda splice: splice[:2])[::-1]:
        lines[start:end] = new
    result = ending.join(lines if lines[-1:] == [""] else [*lines, ""])
    try:
        return result if _same(data_of(result, prepare), wanted) else None
    except yaml.YAMLError:
        return None


def _same(one: object, other: object) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    return one == other or not (one or other)


def _is_block(node: yaml.Node | None) -> bool:
    return isinstance(node, yaml.MappingNode) and not node.flow_style


class _File:
    def __init__(self, text: str, prepare: Prepare) -> None:
        self.lines, self._prepare = re.split(r"\r\n?|\n", text), prepare
        self._prepared = prepare(text).split("\n")
        self._used = [0] * (len(self.lines) + 1)
        """How much of each line is data."""
        for token in yaml.scan(prepare(text), Loader=_Loader):
            start, end = token.start_mark, token.end_mark
            if start and end and (start.line, start.column) != (end.line, end.column):
                self._used[start.line : end.line] = [1 << 30] * (end.line - start.line)
                self._used[end.line] = end.column

    def splices(self, node: Any, old: Data, new: Data, last: str = "") -> Iterator[_Splice]:
        """An inner splice comes before an outer one at the same place."""
        starts = [key.start_mark.line for key, _ in node.value]
        indent, room = " " * node.value[0][0].start_mark.column, starts[0]
        for (key, value), start in zip(node.value, starts, strict=True):
            name, end = key.value, self._end(start, len(indent))
            room = room if name == last else end
            if old[name] == new.get(name):
                continue
            is_own = _is_block(value) and value.value[0][0].start_mark.line > start
            if is_own and new.get(name) and isinstance(new[name], dict):
                yield from self.splices(value, old[name], new[name])
                continue
            lines = self.written(name, new[name], indent) if name in new else []
            remarks = self.remarks_in(start, end)
            if lines and (beside := self._remark(start)):
                lines[0], remarks = f"{lines[0]}  {beside}", remarks[1:]
            yield start, end, lines + [indent + remark for remark in remarks]
        added = [line for k in new if k not in old for line in self.written(k, new[k], indent)]
        if added:
            yield room, room, added

    def written(self, key: str, value: Any, indent: str) -> list[str]:
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            return [f"{indent}{key}:", *(f"{indent}  - {_on_one_line(v, _bare)}" for v in value)]
        inner = value.items() if isinstance(value, dict) else ()
        for spell in (_bare, _quoted, _escaped):
            line = f"{indent}{(_bare if spell is _quoted else spell)(key)}:"
            if isinstance(value, list | str):
                line += f" {_on_one_line(value, spell)}"
            if self._prepare(line) == line:
                break
        return [line, *(row for k, v in inner for row in self.written(k, v, indent + "  "))]

    def remarks_in(self, start: int, end: int) -> list[str]:
        return list(filter(None, map(self._remark, range(start, end))))

    def _remark(self, index: int) -> str:
        typed, prepared = self.lines[index], self._prepared[index]
        if (rest := prepared[self._used[index] :].strip()).startswith("#"):
            return typed[typed.index("#") :] if not self._used[index] else rest
        dropped = typed != prepared and _DROPPED_REMARK.search(typed)
        return dropped[1] if dropped else ""

    def _end(self, start: int, indent: int) -> int:
        """Of the entry that starts here. The remarks that follow it are not part of it."""
        end = start + 1
        for index in range(end, len(self.lines)):
            text = self.lines[index].lstrip(" \xa0")
            is_remark = not self._used[index] and self._prepared[index].lstrip().startswith("#")
            if not text.strip() or is_remark:
                continue
            if len(self.lines[index]) - len(text) <= indent and not re.match(r"- |[]}]", text):
                break
            end = index + 1
        return end


def _on_one_line(value: Any, spell: Callable[[str], str]) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{spell(k)}: {_on_one_line(v, spell)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(_on_one_line(item, spell) for item in value)}]"
    return spell(value)


def _bare(text: str) -> str:
    return text if _BARE.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _escaped(text: str) -> str:
    """With nothing left that `prepare` could take for a slip."""
    return re.sub(r"[:,{\xa0\u202f]", lambda found: f"\\u{ord(found[0]):04x}", _quoted(text))
