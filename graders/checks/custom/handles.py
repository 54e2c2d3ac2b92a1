"""Stand-ins for the student's objects, which stay in the sandbox.

Numbers, strings, booleans and None come back as themselves, and anything else as a handle.
A handle's own state is under `_` names, which leaves all others to the student's object.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from graders.checks.custom.session import Session, as_value
from graders.languages.python.literals import along, remark
from graders.values import (
    Atom,
    Made,
    Opaque,
    Ref,
    Source,
    Value,
    everything_in,
    mapped,
    reprs,
    wire,
)
from graders.values.equality import Rules, same

CONTAINERS = ("list", "tuple", "deque", "set", "dict")
_CALLABLES = ("method", "function", "type", "ABCMeta", "builtin_function_or_method")
LENIENT = Rules(truthy=True, any_sequence=True)
"""For a value that a check writes out, where a list may stand for any series."""


class NotAnObject(Exception):
    """The program gave a plain value, such as None, where a check needs an object."""


class Outline(Struct, frozen=True):
    ancestors: list[str]
    names: list[str]
    texts: list[str]


class Handle:
    def __init__(self, session: Session, number: int | None, source: str, kind: str = "") -> None:
        self._session, self._number, self._kind = session, number, kind
        self._origin = session.script.note(self, source)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        session = self._session
        is_top = self._number is None
        names = session.program.spellings(name) if is_top else [name]
        source = session.program.own_name(name) if is_top else f"{self!r}.{name}"
        request = {"op": "get", "target": _encode(self), "names": names}
        data = session.request(request, [source])[0].value
        is_callable = isinstance(data, dict) and data.get("type") in _CALLABLES
        if is_top and not is_callable:
            source = session.script.through_module(source)
        elif is_top and name not in CONTAINERS:
            session.script.used[source] = None
        value = _decode(session, data, source)
        if is_callable and value._kind != "builtin_function_or_method":
            vars(self)[name] = value
        return value

    def __call__(self, *args: object, typed: Sequence[object] = (), **kwargs: object) -> Any:
        """`typed` holds the answers to give if the call reads the keyboard."""
        session, script = self._session, self._session.script
        keywords = {name: _as_source(session, value) for name, value in kwargs.items()}
        function = self._origin.expression if self._kind in _CALLABLES else repr(self)
        call = reprs.call(function, _as_source(session, args), keywords)
        comment = remark(typed)
        request = {"op": "call", "target": _encode(self), "names": [], "typed": [*map(str, typed)]}
        request |= {"args": _encode(list(args)), "kwargs": _encode(kwargs)}
        data = session.request(request, [call + comment])[0].value
        value = wire.decode(data)
        session.newest = None
        if isinstance(value, Ref) and value.number not in session.variables:
            name = script.new_name(value.kind.lower() if value.kind.isidentifier() else "objet")
            session.variables[value.number], session.newest = name, value.number
            script.add_call(f"{name} = {call}", comment)
            return _decode(session, data, name)
        script.add_call(call, comment)
        return _decode(session, data, call, is_call=True)

    def __iter__(self) -> Iterator[Any]:
        items = read(self, "*")
        return iter(items if isinstance(items, list) else [items])

    def __len__(self) -> int:
        return int(read(self, "#"))

    def __getitem__(self, index: int) -> Any:
        return list(self)[index]

    def __bool__(self) -> bool:
        return self._kind not in CONTAINERS or len(self) > 0

    def __eq__(self, other: object) -> bool:
        """Two handles are equal if they are one object, whatever the student's `__eq__` says."""
        if isinstance(other, Handle):
            return other._number == self._number
        is_container = isinstance(other, list | tuple | set | dict)
        return is_container and bool(same(as_value(other), as_value(self._contents()), LENIENT))

    def __hash__(self) -> int:
        return hash(self._number)

    def __repr__(self) -> str:
        name = self._session.variables.get(-1 if self._number is None else self._number)
        return name or self._session.script.current(self._origin)

    def __str__(self) -> str:
        return "" if self._number is None else str(read(self, "__str__()"))

    def _contents(self) -> Any:
        return read(self, "" if self._kind in ("set", "dict") else "*")

    def _as_value(self) -> Value:
        name = self._session.variables.get(self._number or 0)
        return Atom(name) if name else Opaque(f"<{self._kind}>")

    def _copy(self) -> Value:
        """Its public attributes, as they are now."""
        request = {"op": "copy", "target": _encode(self), "names": []}
        return wire.decode(self._session.request(dict(request), [repr(self)])[0].value)


class Twin:
    """The same thing in the student's program and in the reference."""

    def __init__(self, got: Any, wanted: Any, session: Session) -> None:
        self._got, self._wanted, self._session = got, wanted, session

    def __getattr__(self, name: str) -> "Twin":
        if name.startswith("_"):
            raise AttributeError(name)
        wanted = getattr(self._wanted, name)
        return Twin(getattr(usable(self._got), name), wanted, self._session)

    def __call__(self, *args: object, theirs: Sequence[object] | None = None) -> "Twin":
        """`theirs` replaces the arguments on the student's side."""
        wanted = self._wanted(*_side(list(args), "_wanted"))
        got = usable(self._got)(*_side(list(args if theirs is None else theirs), "_got"))
        return Twin(got, wanted, self._session)


def make(name: str, *arguments: Any) -> Made:
    """An argument that the program builds on arrival: `make("Card", 7)` is `Card(7)`."""
    return Made(name, arguments)


def wanted(twin: Twin) -> Any:
    """The reference's side of a twin."""
    return twin._wanted


def read(subject: Any, path: str) -> Any:
    """Follow a path in one round trip: `hand.*.rank` has each item's attribute, `total()`
    calls a method, and `hand.#` is a length. Of a twin, this reads the student's side,
    and of a list of twins, each one's."""
    is_several = isinstance(subject, list) and any(isinstance(one, Twin) for one in subject)
    sides = _side(subject if is_several else [subject], "_got")
    values = [value for value, _ in read_all([(usable(side), path) for side in sides])]
    return values if is_several else values[0]


def read_file(program: Any, name: str) -> bytes | None:
    """The first 100 kB of a file that the program wrote, or None if there is none."""
    session, source = program._session, f"open({name!r}, 'rb').read()"
    text = session.request({"op": "file", "name": name}, [source])[0].value
    if not isinstance(text, str):
        return None
    data = text.encode("latin-1", errors="replace")
    session.script.note(data.decode(errors="replace"), f"{source}.decode()")
    session.script.note(data, source)
    return data


def outline(subject: Any) -> Outline:
    """A class's own ancestors, and the names and strings in all the code that it can reach."""
    request = {"op": "outline", "target": _encode(usable(subject)), "names": []}
    value = subject._session.request(request, [repr(subject)])[0].value
    parts = value if isinstance(value, list) and len(value) == 3 else [[], [], []]
    return Outline(*([*map(str, part)] if isinstance(part, list) else [] for part in parts))


def divert(owner: Handle, method: str) -> Any:
    """Replace a class's method with the `append` of a new list, which is returned."""
    session = owner._session
    given = Handle(session, None, "").list()
    assign = read(owner, "__class__.__setattr__")
    request = {"op": "call", "target": _encode(assign), "names": [], "kwargs": _encode({})}
    line = f"{owner!r}.{method} = {given!r}.append"
    session.request(request | {"args": _encode([owner, method, given.append])}, [line])
    session.script.add_call(line)
    return given


def read_all(pairs: list[tuple[Handle, str]]) -> list[tuple[Any, str]]:
    session = pairs[0][0]._session
    steps = [(handle, path.split(".") if path else []) for handle, path in pairs]
    sources = [along(repr(handle), path) for handle, path in steps]
    request = {"op": "read", "paths": [(_encode(handle), path) for handle, path in steps]}
    results = session.request(dict(request), sources)
    return [(_decode(session, r.value, s), s) for r, s in zip(results, sources, strict=True)]


def usable(value: Any) -> Handle:
    if not isinstance(value, Handle):
        raise NotAnObject(value)
    return value


def _side(value: object, side: str) -> Any:
    if isinstance(value, list):
        return [_side(item, side) for item in value]
    return getattr(value, side) if isinstance(value, Twin) else value


def _encode(value: Any) -> object:
    if isinstance(value, Handle) and value._number is None:
        return None
    return wire.encode(mapped(value, lambda v: Ref(v._number or 0) if isinstance(v, Handle) else v))


def _decode(session: Session, data: wire.Wire, source: str, is_call: bool = False) -> Any:
    def with_handles(value: Value, source: str) -> Any:
        if isinstance(value, Ref):
            return Handle(session, value.number, source, value.kind)
        if isinstance(value, list | tuple):
            return type(value)(with_handles(item, f"{source}[{i}]") for i, item in enumerate(value))
        if isinstance(value, dict):
            return {
                with_handles(k, source): with_handles(v, f"{source}[{k!r}]")
                for k, v in value.items()
            }
        return {with_handles(item, source) for item in value} if isinstance(value, set) else value

    value = with_handles(wire.decode(data), source)
    obtained = session.script.note(value, source, is_call)
    if isinstance(value, Handle):
        value._origin = obtained
    return value


def _as_source(session: Session, value: Any) -> Any:
    for part in everything_in(value):
        if isinstance(part, Made):
            session.script.used[part.name] = None
    return mapped(value, lambda part: Source(repr(part)) if isinstance(part, Handle) else part)
