"""Stand-ins for the student's objects, which stay in the sandbox.

Numbers, strings, booleans and None come back as themselves, and anything else as a handle.
A handle's own state is under `_` names, which leaves all others to the student's object.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from graders.checks import plain
from graders.checks.custom.session import Session
from graders.results import Phrase

_CONTAINERS = ("list", "tuple", "deque", "set", "dict")


class NotAnObject(Exception):
    """The program gave a plain value, such as None, where a check needs an object."""


class Made(Struct, frozen=True):
    name: str
    arguments: tuple[object, ...]


class Outline(Struct, frozen=True):
    ancestors: list[str]
    names: list[str]
    texts: list[str]


class Handle:
    def __init__(self, session: Session, number: int | None, source: str, kind: str = "") -> None:
        self._session, self._number, self._source, self._kind = session, number, source, kind

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        session = self._session
        if self._number is None:
            names, source = session.program.spellings(name), session.program.own_name(name)
            if name not in _CONTAINERS:
                session.used[source] = None
        else:
            names, source = [name], f"{self!r}.{name}"
        request = {"op": "get", "target": _encode(self), "names": names}
        value = _decode(session, session.request(request, [source])[0].value, source)
        if isinstance(value, Handle) and value._kind in ("method", "function", "type", "ABCMeta"):
            vars(self)[name] = value
        return value

    def __call__(self, *args: object, typed: Sequence[object] = (), **kwargs: object) -> Any:
        """`typed` holds the answers to give if the call reads the keyboard."""
        session = self._session
        listed = [_source(session, value) for value in args]
        listed += [f"{name}={_source(session, value)}" for name, value in kwargs.items()]
        call = f"{self._source}({', '.join(listed)})"
        request = {"op": "call", "target": _encode(self), "names": [], "typed": [*map(str, typed)]}
        request |= {"args": _encode(list(args)), "kwargs": _encode(kwargs)}
        value = _decode(session, session.request(request, [call])[0].value, call)
        if isinstance(value, Handle) and value._number not in session.variables:
            stem = value._kind.lower() if value._kind.isidentifier() else "objet"
            call = f"{session.name(value._number or 0, stem)} = {call}"
            session.last = repr(value)
        session.lines.append(call + (f"  # {' '.join(f'{t}⏎' for t in typed)}" if typed else ""))
        return value

    def __iter__(self) -> Iterator[Any]:
        items = read(self, "*")
        return iter(items if isinstance(items, list) else [items])

    def __len__(self) -> int:
        return int(read(self, "#"))

    def __getitem__(self, index: int) -> Any:
        return list(self)[index]

    def __bool__(self) -> bool:
        return self._kind not in _CONTAINERS or len(self) > 0

    def __eq__(self, other: object) -> bool:
        """Two handles are equal if they are one object, whatever the student's `__eq__` says."""
        if isinstance(other, Handle):
            return other._number == self._number
        return isinstance(other, list | tuple | set | dict) and plain.same(
            plain.of(other), plain.of(self._contents())
        )

    def __hash__(self) -> int:
        return hash(self._number)

    def __repr__(self) -> str:
        return self._session.variables.get(
            -1 if self._number is None else self._number, self._source
        )

    def _contents(self) -> Any:
        return read(self, "" if self._kind in ("set", "dict") else "*")

    def _plain(self) -> dict[str, str]:
        return {"opaque": self._session.variables.get(self._number or 0, f"<{self._kind}>")}


class Twin:
    """The same thing in the student's program and in the reference."""

    def __init__(self, got: Any, wanted: Any, session: Session) -> None:
        self._got, self._wanted, self._session = got, wanted, session

    def __getattr__(self, name: str) -> "Twin":
        if name.startswith("_"):
            raise AttributeError(name)
        wanted = getattr(self._wanted, name)
        return Twin(getattr(_usable(self._got), name), wanted, self._session)

    def __call__(self, *args: object, theirs: Sequence[object] | None = None) -> "Twin":
        """`theirs` replaces the arguments on the student's side."""
        wanted = self._wanted(*_side(list(args), "_wanted"))
        got = _usable(self._got)(*_side(list(args if theirs is None else theirs), "_got"))
        return Twin(got, wanted, self._session)


def make(name: str, *arguments: object) -> Made:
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
    values = [value for value, _ in _read_all([(_usable(side), path) for side in sides])]
    return values if is_several else values[0]


def agree(
    subjects: Any, *paths: str, why: Phrase | str | None = None, any_order: bool = False
) -> None:
    """Fail unless a twin (or each of a list) is the same on both sides, or is at these paths."""
    twins: list[Twin] = subjects if isinstance(subjects, list) else [subjects]
    session = twins[0]._session
    if not paths:
        for twin in twins:
            is_container = isinstance(twin._wanted, Handle) and twin._wanted._kind in _CONTAINERS
            session.expect(
                twin._got,
                twin._wanted._contents() if is_container else twin._wanted,
                why,
                any_order,
            )
        return
    expected = _read_all([(twin._wanted, path) for twin in twins for path in paths])
    got = _read_all([(_usable(twin._got), path) for twin in twins for path in paths])
    for (value, session.last), (right, _) in zip(got, expected, strict=True):
        session.expect(value, right, why, any_order)


def read_file(program: Any, name: str) -> bytes | None:
    """The first 100 kB of a file that the program wrote, or None if there is none."""
    text = program._session.request({"op": "file", "name": name}, [name])[0].value
    return text.encode("latin-1", errors="replace") if isinstance(text, str) else None


def outline(subject: Any) -> Outline:
    """A class's own ancestors, and the names and strings in all the code that it can reach."""
    request = {"op": "outline", "target": _encode(_usable(subject)), "names": []}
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
    session.lines.append(line)
    return given


def _read_all(pairs: list[tuple[Handle, str]]) -> list[tuple[Any, str]]:
    session = pairs[0][0]._session
    steps = [(handle, path.split(".") if path else []) for handle, path in pairs]
    sources = [_path_source(repr(handle), path) for handle, path in steps]
    request = {"op": "read", "paths": [(_encode(handle), path) for handle, path in steps]}
    results = session.request(dict(request), sources)
    return [(_decode(session, r.value, s), s) for r, s in zip(results, sources, strict=True)]


def _path_source(source: str, path: list[str]) -> str:
    if not path:
        return source
    if path[0] == "*":
        return (
            f"[{_path_source('x', path[1:])} for x in {source}]" if path[1:] else f"list({source})"
        )
    return f"len({source})" if path[0] == "#" else _path_source(f"{source}.{path[0]}", path[1:])


def _usable(value: Any) -> Handle:
    if not isinstance(value, Handle):
        raise NotAnObject(value)
    return value


def _side(value: object, side: str) -> Any:
    if isinstance(value, list):
        return [_side(item, side) for item in value]
    return getattr(value, side) if isinstance(value, Twin) else value


def _encode(value: object) -> object:
    if isinstance(value, Handle):
        return None if value._number is None else {"object": value._number}
    if isinstance(value, Made):
        return {"make": [value.name], "args": _encode(list(value.arguments))}
    if isinstance(value, dict):
        return {"dict": [_encode(list(pair)) for pair in value.items()]}
    if isinstance(value, tuple):
        return {"tuple": _encode(list(value))}
    return [_encode(item) for item in value] if isinstance(value, list) else value


def _decode(session: Session, data: Any, source: str, depth: int = 8) -> Any:
    if isinstance(data, list) and depth:
        return [_decode(session, item, f"{source}[{i}]", depth - 1) for i, item in enumerate(data)]
    if isinstance(data, dict) and isinstance(data.get("object"), int):
        return Handle(session, data["object"], source, str(data.get("type"))[:100])
    return data


def _source(session: Session, value: object) -> str:
    if isinstance(value, Made):
        session.used[value.name] = None
        return f"{value.name}({', '.join(_source(session, a) for a in value.arguments)})"
    if isinstance(value, list):
        return f"[{', '.join(_source(session, item) for item in value)}]"
    return repr(value)
