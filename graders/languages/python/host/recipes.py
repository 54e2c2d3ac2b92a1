"""How an example built each object: its constructor, then methods and assignments, in order.

Methods are seen as they are called. Any other change shows as an attribute that is no longer what
the last method left, and becomes an assignment.
"""

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .wire import Packer

Wire = Any
_MAX_OBJECTS = 300
_UNKNOWN: Wire = {"opaque": "<object>"}


class _History:
    def __init__(self, thing: object, start: Wire, is_outer: bool) -> None:
        self.thing, self.start, self.is_outer = thing, start, is_outer
        self.actions: list[Wire] = []
        self.attributes: dict[str, Wire] = {}


class Recipes(Packer):
    """Packs plain data as it is, and one of the program's objects as a mere mention of it."""

    def __init__(self, build: Callable[[Wire], Any]) -> None:
        super().__init__()
        self._build = build
        self._histories: dict[int, _History] = {}
        self.classes: set[type] = set()
        self.expressions: dict[int, tuple[object, str]] = {}
        self.is_busy = False
        """While it reads objects, the methods that run are not the example's."""

    def starting(
        self, method: str, arguments: tuple[Any, ...], keywords: dict[str, Any], is_outer: bool
    ) -> Callable[[], None] | None:
        """Gives what to call once the method has returned."""
        thing = arguments[0]
        is_new = method == "__init__" and id(thing) not in self._histories
        if len(self._histories) > _MAX_OBJECTS or not (is_new or is_outer):
            return None
        with self._reading():
            call = self._call(type(thing).__name__ if is_new else method, arguments[1:], keywords)
            if is_new:
                self._histories[id(thing)] = _History(thing, call, is_outer)
            history, before = self._history(thing), _state(thing)
            self._note_assignments(is_outer)

        def done() -> None:
            with self._reading():
                if history and not is_new and _state(thing) != before:
                    history.actions.append(call)
                for other in [*self._histories.values()]:
                    if other is history or (is_outer and other.is_outer):
                        other.attributes = self._attributes_of(other.thing)

        return done

    def of_call(
        self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any], is_checked: bool
    ) -> Wire:
        """With `is_checked`, objects that their recipe does not give again are left unknown."""
        with self._reading():
            mentioned = self._call(name, arguments, keywords)
            if "'mention'" not in str(mentioned):
                return mentioned
            self._note_assignments(is_checked)
            try:
                call = self._spelt_out(mentioned, {}, set()) if is_checked else None
                given = [arguments, [*keywords.values()]]
                if call and _are_alike(self._build(_values(call)), [*given[0], *given[1]]):
                    return call
            except Exception:
                pass
            return {"make": [name], "args": [self._kind_alone(a) for a in mentioned["args"]]}

    def _kind_alone(self, data: Wire) -> Wire:
        if isinstance(data, dict) and "mention" in data:
            return {"instance": type(self._histories[data["mention"]].thing).__name__, "fields": []}
        return _UNKNOWN if "'mention'" in str(data) else data

    @contextmanager
    def _reading(self) -> Iterator[None]:
        self.is_busy = True
        try:
            yield
        finally:
            self.is_busy = False

    def _call(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Wire:
        named = [[key, self.pack(value)] for key, value in keywords.items()]
        return {"make": [name], "args": [*map(self.pack, arguments)], "keywords": named}

    def _history(self, thing: object) -> _History | None:
        kind = type(thing)
        if id(thing) not in self._histories and kind.__init__ is object.__init__:
            self._histories[id(thing)] = _History(
                thing, {"make": [kind.__name__], "args": []}, True
            )
        return self._histories.get(id(thing))

    def _attributes_of(self, thing: object) -> dict[str, Wire]:
        slots = [name for name in getattr(thing, "__slots__", ()) if hasattr(thing, name)]
        names = [*getattr(thing, "__dict__", ()), *slots]
        return {name: self.pack(getattr(thing, name)) for name in names}

    def _note_assignments(self, is_outer: bool) -> None:
        for history in [*self._histories.values()] if is_outer else ():
            now = self._attributes_of(history.thing)
            for name, value in now.items():
                if history.attributes.get(name, _UNKNOWN) != value:
                    _assign(history.actions, f"{name}=", value)
            history.attributes = now

    def _spelt_out(self, data: Wire, built: dict[int, Wire], unfinished: set[int]) -> Wire:
        """Each object in full where it is first met, and by its number after that."""
        if isinstance(data, list):
            return [self._spelt_out(item, built, unfinished) for item in data]
        if not isinstance(data, dict):
            return data
        if "mention" not in data:
            return {key: self._spelt_out(part, built, unfinished) for key, part in data.items()}
        if (key := data["mention"]) in built:
            return built[key]
        if key in unfinished:
            raise LookupError
        history = self._histories[key]
        made = self._spelt_out(history.start, built, unfinished | {key})
        kind = made["make"][0]
        built[key] = {"earlier": kind, "number": sum(e["earlier"] == kind for e in built.values())}
        return made | {"then": self._spelt_out(history.actions, built, unfinished)}

    def _compound(self, value: Any, kind: type) -> object:
        if kind in self.classes and self._history(value):
            return {"mention": id(value)}
        if kind in self.classes and hasattr(value, "_fields"):
            return {"make": [kind.__name__], "args": self._each(value)}
        return super()._compound(value, kind)

    def _other(self, value: Any, kind: type) -> object:
        if id(value) in self.expressions:
            return {"source": self.expressions[id(value)][1]}
        name = getattr(value, "__qualname__", "")
        if isinstance(name, str) and hasattr(builtins, name.partition(".")[0]):
            return {"source": name}
        return {"instance": kind.__name__, "fields": []}


def _assign(actions: list[Wire], name: str, value: Wire) -> None:
    """An assignment replaces the last one to the same attribute, unless a method came between."""
    for at in reversed(range(len(actions))):
        if not actions[at]["make"][0].endswith("="):
            break
        if actions[at]["make"] == [name]:
            del actions[at]
    actions.append({"make": [name], "args": [value]})


def _values(call: Wire) -> Wire:
    return [*call["args"], *(value for _, value in call["keywords"])]


def _are_alike(rebuilt: object, original: object) -> bool:
    """Objects that point back at one another are linked in another order when they are rebuilt."""
    ours, theirs = _state(rebuilt), _state(original)
    return bool(ours == theirs or ("'...'" in str(ours) and _unordered(ours) == _unordered(theirs)))


def _unordered(data: Wire) -> Wire:
    if isinstance(data, dict):
        return {key: _unordered(part) for key, part in data.items()}
    return sorted(map(_unordered, data), key=str) if isinstance(data, list) else data


def _state(value: object) -> Wire:
    return Packer(private=True).pack(value)
