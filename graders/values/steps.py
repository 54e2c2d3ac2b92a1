"""One thing that a script does, as data, so that a host in any language can do it."""

import re
from itertools import count

from msgspec import Struct, structs

from graders.values import (
    Earlier,
    Made,
    Source,
    Value,
    Variable,
    everything_in,
    parts,
    rebuilt,
    wire,
)

TYPED, DRAWS = "<typed>", "<draws>"
"""Keywords of a call that are not for the function: the lines to type, and its random draws."""


class Step(Struct, frozen=True):
    call: Made | Source
    """Of a function or a class. `on` an object, of a method, `.name` to read, or `name=` to set."""
    on: str = ""
    into: str = ""
    """The variable that keeps the result."""
    typed: tuple[str, ...] = ()
    """For a line of source, the lines to type."""

    @property
    def variables(self) -> set[str]:
        if isinstance(self.call, Source):
            return set(re.findall(r"\b[a-z_]+\d\b", self.call.text))
        given = (part.name for part in everything_in(self.call) if isinstance(part, Variable))
        return {self.on, self.into, *given} - {""}


def encode(step: Step) -> wire.Wire:
    given = {"on": step.on, "into": step.into, "typed": [*step.typed]}
    return {"call": wire.encode(step.call)} | {key: part for key, part in given.items() if part}


def decode(data: wire.Wire) -> Step:
    call = wire.decode(data["call"])
    assert isinstance(call, Made | Source)
    return Step(call, data.get("on", ""), data.get("into", ""), tuple(data.get("typed", ())))


def variable_for(kind: str, number: int) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind).lower() + str(number)


def unrolled(steps: list[Step], taken: set[str] | None = None) -> list[Step]:
    """The same script, in which an object that takes several steps to build gets a variable.

    It adds the names that it uses to those that are `taken`.
    """
    taken = set() if taken is None else taken
    taken.update(name for step in steps for name in step.variables)
    unroller = _Unroller(taken)
    for step in steps:
        unroller.add(step)
    return unroller.steps


class _Unroller:
    def __init__(self, taken: set[str]) -> None:
        self.steps: list[Step] = []
        self._taken = taken

    def add(self, step: Step) -> None:
        self._shared = {p.kind for p in everything_in(step.call) if isinstance(p, Earlier)}
        self._built: dict[str, list[str]] = {}
        if isinstance(step.call, Made) and step.call.then:
            self._build(step.call, step.into)
        else:
            call = self._plain(step.call)
            self.steps.append(structs.replace(step, call=call))

    def _plain(self, call: Made | Source) -> Made | Source:
        return rebuilt(call, [*map(self._value, parts(call))])

    def _value(self, value: Value) -> Value:
        if isinstance(value, Earlier) and (built := self._built.get(value.kind)):
            return Variable(built[value.number % len(built)])
        if isinstance(value, Made) and (value.then or value.name in self._shared):
            return Variable(self._build(value, ""))
        return rebuilt(value, [*map(self._value, parts(value))]) if parts(value) else value

    def _build(self, made: Made, name: str) -> str:
        start = self._plain(structs.replace(made, then=()))
        name = name or self._fresh(made.name)
        self.steps.append(Step(start, into=name))
        self._built.setdefault(made.name, []).append(name)
        for action in made.then:
            call = self._plain(action)
            self.steps.append(Step(call, on=name))
        return name

    def _fresh(self, kind: str) -> str:
        name = next(n for i in count(1) if (n := variable_for(kind, i)) not in self._taken)
        self._taken.add(name)
        return name
