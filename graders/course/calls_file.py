"""The `functions` and `classes` of exercise.yaml: how they are written, and what is checked."""

import ast
import sys
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import msgspec
import yaml

from graders.course.calls import Class, Function, Graded, listed
from graders.results import say

if TYPE_CHECKING:
    from graders.course.document import Document, Key
    from graders.course.model import Spec


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = '"' if "'" in data or "[" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        is_short = len(", ".join(data)) < 60
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=is_short)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(list, _Dumper.represent_list)


def written(data: Mapping[str, object]) -> str:
    """Top-level lines, with each domain on a line of its own."""
    plain = msgspec.json.decode(msgspec.json.encode(data))
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def validate_entries(document: "Document", spec: "Spec") -> None:
    entries: list[tuple[Key, Graded]] = [(("functions", n), f) for n, f in spec.functions.items()]
    entries += [(("classes", name), entry) for name, entry in spec.classes.items()]
    for key, entry in entries:
        _validate_domains(document, key, entry)
        for index, text in enumerate(listed(entry.assume)):
            expression = text.partition(":")[2] if isinstance(entry, Class) else text
            if not _parses(expression.strip(), "eval"):
                problem = (
                    "spec.bad-assumption-of" if isinstance(entry, Class) else "spec.bad-assumption"
                )
                document.report((*key, "assume", index), say(problem, text=text))
        for index, text in enumerate(listed(entry.calls)):
            if (getattr(entry, "name", "") or str(key[1])) not in text:
                document.report(
                    (*key, "calls", index), say("spec.bad-call", text=text, name=key[1])
                )
        if isinstance(entry, Function) and entry.in_place and entry.unchanged:
            document.report((*key, "unchanged"), say("spec.changed-and-unchanged"))


def _validate_domains(document: "Document", key: "Key", entry: Graded) -> None:
    from graders.values import notation

    for place, text in _domains(entry):
        try:
            is_method = place[0] == "methods"
            notation.read(text.replace("self", "None") if is_method else text)
        except notation.NotationError as error:
            word = error.args[0]
            problem = say("spec.bad-domain" if word else "spec.short-domain", text=text, word=word)
            document.report((*key, *place), problem)


def _domains(entry: Graded) -> Iterator[tuple["Key", str]]:
    groups: dict[Key, Any] = {("arguments",): entry.arguments}
    if isinstance(entry, Class):
        groups |= {("methods", name): entry.domains[name] for name in entry.methods}
        groups["settable",] = entry.settable if isinstance(entry.settable, dict) else {}
    for key, group in groups.items():
        for name, text in group.items() if isinstance(group, dict) else enumerate(group):
            yield (*key, name), text


def _parses(text: str, mode: str) -> bool:
    try:
        ast.parse(text, mode=mode)
    except (SyntaxError, ValueError):
        return False
    return True
