"""Domains as a spec writes them, such as `list[tuple[float 0..20, int 1..5]] 1.. sorted`."""

import ast
import re
import string
from typing import Any

from msgspec import structs

from graders.values import Source, graphs
from graders.values import domains as d
from graders.values.formats import HOLE, Format

MAX_LENGTH = 1000
_MAX_TOKENS = 2000
_MAX_DEPTH = 12
_NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_TOKEN = re.compile(
    rf"""\s*((?:{_NUMBER})?\.\.(?!\.)(?:{_NUMBER})?|{_NUMBER}|b?'(?:\\.|[^'\\])*'|b?"(?:\\.|[^"\\])*"|`[^`]*`|\w+|\.\.\.|\S)"""
)
CLASSES = {"a-z": string.ascii_lowercase, "A-Z": string.ascii_uppercase, "0-9": string.digits}
_PLAIN: dict[str, d.Domain] = {
    "int": d.Whole(),
    "float": d.Real(),
    "bool": d.BOOLEAN,
    "str": d.Text(),
    "char": d.Text(low=1, high=1),
    "bytes": d.Text(as_bytes=True),
    "roman": d.Roman(),
    "self": d.Itself(),
    "None": d.Exactly(None),
    "True": d.Exactly(True),
    "False": d.Exactly(False),
}


class NotationError(Exception):
    """Its argument is the word that makes no sense, or is empty if the text stops short."""


def read(text: str) -> d.Domain:
    reader = _Reader(text)
    domain = reader.domain(0)
    reader.expect("")
    for again in (inner for inner in d.inside(domain) if isinstance(inner, d.Itself)):
        target = again.within(domain)
        if isinstance(target, d.Exactly) or not _can_end(target):
            raise NotationError(again.kind or "self")
    return domain


def _can_end(domain: d.Domain) -> bool:
    """Whether it has a value that does not hold `self`."""
    match domain:
        case d.Either():
            return any(map(_can_end, domain.options))
        case d.Series():
            return not domain.low or _can_end(domain.item)
        case d.Mapping():
            return not domain.low or _can_end(domain.value)
        case d.Record():
            return all(map(_can_end, domain.fields))
        case d.Tree():
            return _can_end(domain.tree)
        case d.Built():
            return _can_end(domain.start)
    return not isinstance(domain, d.Itself)


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(text)[::-1]
        if len(self._tokens) > _MAX_TOKENS:
            raise NotationError(self._tokens[0])

    @property
    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def _skip(self, token: str) -> bool:
        return self._next == token and bool(self._take())

    def expect(self, token: str) -> None:
        if (found := self._take()) != token:
            raise NotationError(found)

    def domain(self, depth: int) -> d.Domain:
        if depth > _MAX_DEPTH:
            raise NotationError(self._next)
        options = [self._qualified(self._base(depth + 1), depth + 1)]
        while self._skip("|"):
            options.append(self._qualified(self._base(depth + 1), depth + 1))
        return d.either(options)

    def _several(self, end: str, depth: int) -> tuple[d.Domain, ...]:
        found: list[d.Domain] = []
        while self._next not in (end, "..."):
            found.append(self.domain(depth))
            if not self._skip(","):
                break
        return tuple(found)

    def _closed(self, end: str, depth: int) -> tuple[d.Domain, ...]:
        found = self._several(end, depth)
        self.expect(end)
        return found

    def _literal(self, kind: type = object) -> Any:
        token = self._take()
        try:
            value = Source(token[1:-1]) if token.startswith("`") else ast.literal_eval(token)
        except (ValueError, SyntaxError):
            raise NotationError(token) from None
        if not isinstance(value, kind):
            raise NotationError(token)
        return value

    def _base(self, depth: int) -> d.Domain:
        if self._skip("("):
            domain = d.Exactly(()) if self._next == ")" else self.domain(depth)
            self.expect(")")
            return domain
        if self._skip("["):
            return d.Record("list", self._closed("]", depth))
        if self._skip("{"):
            fields = {}
            while not self._skip("}"):
                key = self._literal()
                self.expect(":")
                fields[key] = self.domain(depth)
                self._skip(",")
            return d.Record("dict", tuple(fields.values()), tuple(fields))
        if not self._next.isidentifier():
            return d.Exactly(self._literal())
        if (name := self._take()) in _PLAIN:
            return _PLAIN[name]
        if self._skip("("):
            return d.Record(name, self._closed(")", depth))
        if self._skip("="):
            return d.Record(f"{name}=", (self.domain(depth),))
        if self._skip("["):
            return self._generic(name, depth)
        if not name[0].isupper():
            raise NotationError(name)
        return d.Itself(name)

    def _actions(self, depth: int) -> tuple[d.Record, ...]:
        self.expect("[")
        listed = self._closed("]", depth)
        actions = tuple(action for action in listed if isinstance(action, d.Record))
        if not actions or len(actions) < len(listed):
            raise NotationError("then")
        return actions

    def _generic(self, name: str, depth: int) -> d.Domain:
        template = self._literal(str) if name in ("format", "date") else ""
        self._skip(",")
        inside = self._several("]", depth)
        repeats = self._skip("...")
        self.expect("]")
        if name == "shared" and len(inside) == 1 and isinstance(inside[0], d.Itself):
            return d.Shared(inside[0].kind)
        if name == "date" and not inside:
            return d.Date(template)
        if name == "format" and len(HOLE.findall(template)) == len(inside):
            return Format.of_template(template, inside)
        if name == "dict" and len(inside) == 2:
            return d.Mapping(key=inside[0], value=inside[1])
        if name == "tuple" and not repeats:
            return d.Record("tuple", inside)
        if name in ("list", "tuple", "set", "array") and len(inside) == 1:
            return d.Series(kind=name, item=inside[0])  # type: ignore[arg-type]
        raise NotationError(name)

    def _qualified(self, domain: d.Domain, depth: int) -> d.Domain:
        while self._next.isidentifier() or (".." in self._next and self._next[0] in "-.0123456789"):
            word = self._take()
            is_tree = not isinstance(domain, d.Series) and any(
                isinstance(inner, d.Itself) for inner in d.inside(domain)
            )
            if word in ("sorted", "distinct") and is_tree:
                domain = d.Tree(domain, word == "sorted")
                continue
            if word == "then" and isinstance(domain, d.Record):
                domain = d.Built(start=domain, actions=self._actions(depth))
                continue
            changes = self._changes(word, domain)
            if not changes.keys() <= set(domain.__struct_fields__):
                raise NotationError(word)
            domain = structs.replace(domain, **changes)
        return domain

    def _changes(self, word: str, domain: d.Domain) -> dict[str, Any]:
        if word in ("sorted", "descending"):
            return {"ordered": word}
        if word in ("rectangular", "square"):
            return {"grid": word}
        if word in ("directed", "undirected") and graphs.could_be_one(domain):
            return {"links": word}
        if word == "distinct":
            return {"distinct": True}
        if word == "by":
            return {"by": self._literal(int)}
        if word == "where" and isinstance(domain, d.Record):
            first = self._literal(int)
            self.expect("<")
            is_strict, second = not self._skip("="), self._literal(int)
            if first == second or not {first, second} <= set(range(len(domain.fields))):
                raise NotationError(word)
            return {"rise": d.Rise(first, second, is_strict)}
        if word == "of":
            alphabet = self._literal(str)
            for short, letters in CLASSES.items():
                alphabet = alphabet.replace(short, letters)
            return {"alphabet": "".join(dict.fromkeys(alphabet))} if alphabet else {word: ""}
        if word == "like":
            shapes = [self._literal(str)]
            while self._next[:1] in ("'", '"'):
                shapes.append(self._literal(str))
            return {"like": tuple(shapes)}
        return _bounds(word, domain)


def _bounds(word: str, domain: Any) -> dict[str, Any]:
    """An end that is left open lies as far from the other as it does by default."""
    number = float if isinstance(domain, d.Real) else int
    try:
        low, high = (number(end) if end else None for end in word.split(".."))
        span = domain.high - domain.low
    except (ValueError, AttributeError):
        raise NotationError(word) from None
    if low is None:
        low = domain.low if high is None or high >= domain.low else high - span
    high = max(domain.high, low + span // 2) if high is None else high
    limits: dict[type, Any] = {d.Whole: (low, high), d.Real: (-1e300, 1e300), d.Date: (1000, 9999)}
    least, most = limits.get(type(domain), (0, MAX_LENGTH))
    if not least <= low <= high <= most:
        raise NotationError(word)
    return {"low": low, "high": high}
