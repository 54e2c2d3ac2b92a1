"""One YAML value as the type that its field declares, or what is wrong with it."""

import math
import re
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
import yaml

from graders.course.problems import suggestion
from graders.results import Phrase, say
from graders.text import shorten

Key = tuple[str | int, ...]
_BOOLEANS = dict.fromkeys(("true", "yes", "vrai", "oui"), True)
_BOOLEANS |= dict.fromkeys(("false", "no", "faux", "non"), False)
_SYNTAX = {
    "escape": "spec.backslash",
    "nesting": "spec.nesting",
    "quoted scalar": "spec.open-quote",
    "flow": "spec.open-bracket",
    "mapping values": "spec.colon",
    "simple key": "spec.no-colon",
}
fields_of = cache(msgspec.structs.fields)


class BadValue(Exception):
    def __init__(self, problem: Phrase, line: int | None = None) -> None:
        self.problem, self.line = problem, line


def scalar(text: str, shape: Any, key: Key) -> Any:
    shown, name = shorten(text, 40), name_of(key)
    if get_origin(shape) is Literal:
        choices = {str(choice): choice for choice in get_args(shape)}
        if text in choices:
            return choices[text]
        if key == ("format",):
            raise BadValue(say("spec.format", value=shown))
        raise BadValue(say("spec.not-allowed", value=shown, advice=suggestion(text, choices)))
    base, *bounds = get_args(shape) if get_origin(shape) is Annotated else [shape]
    if base is str:
        return text
    try:
        if base is bool:
            return _BOOLEANS[text.lower()]
        if base is datetime:
            return _moment(text)
        if not math.isfinite(value := base(text)):
            raise ValueError
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        signs = {"gt": ">", "ge": "≥", "lt": "<", "le": "≤"}
        limits = ((sign, getattr(bounds[0], bound)) for bound, sign in signs.items())
        allowed = ", ".join(f"{sign} {limit}" for sign, limit in limits if limit is not None)
        raise BadValue(say("spec.out-of-range", name=name, value=shown, allowed=allowed)) from None
    except (KeyError, ValueError, OverflowError):
        kinds = {bool: "spec.not-boolean", int: "spec.not-whole", datetime: "spec.not-date"}
        raise BadValue(say(kinds.get(base, "spec.not-number"), name=name, value=shown)) from None


def _moment(text: str) -> datetime:
    """A day alone lasts until its end. The hour may be written 8:00 or 18h30."""
    day, time = re.split(r"[ T]+|$", text.strip(), maxsplit=1)
    hour = re.sub(r"^(\d\d?)(?:h$|[h:])", lambda h: f"{h[1]:0>2}:", time or "23:59:59")
    return datetime.fromisoformat(f"{day.replace('/', '-')} {hour.removesuffix(':')}")


def syntax_problem(error: yaml.MarkedYAMLError, lines: list[str]) -> BadValue:
    told = f"{error.problem} {error.context}"
    remedy = next((key for words, key in _SYNTAX.items() if words in told), "spec.layout")
    mark = error.problem_mark or error.context_mark
    if remedy in ("spec.open-quote", "spec.open-bracket", "spec.no-colon"):
        mark = error.context_mark or mark
    at = mark.line if mark else 0
    if "\xa0" in "".join(lines[max(at - 1, 0) : at + 1]):
        remedy = "spec.hard-space"
    return BadValue(say("spec.not-yaml", remedy=say(remedy)), at + 1)


def is_record(shape: Any) -> bool:
    return isinstance(shape, type) and issubclass(shape, msgspec.Struct)


def stand_in(shape: Any) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType, Annotated):
        return None if NoneType in parts else stand_in(parts[0])
    if origin is Literal:
        return parts[0]
    if is_record(shape):
        return shape(**{f.name: stand_in(f.type) for f in fields_of(shape) if f.required})
    return datetime.min if shape is datetime else (origin or shape)()


def name_of(key: Key) -> Phrase | str:
    named = (f"`{part}`" for part in reversed(key) if isinstance(part, str))
    return next(named, None) or say("spec.the-file")
