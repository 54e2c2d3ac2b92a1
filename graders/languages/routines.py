"""What a program's text says about its functions and methods, whatever its language."""

from collections.abc import Collection, Iterator
from typing import Any, Literal

from msgspec import Struct, field

from graders import languages
from graders.languages.language import Code
from graders.results import Place


class Parameter(Struct, frozen=True):
    name: str
    """With its stars, if it has any."""
    hint: str = ""
    """Its type, as Python would write it."""
    default: str | None = None
    keyword_only: bool = False
    declared: str = ""
    """Its type, as the program itself writes it."""
    choices: tuple[str, ...] = ()
    """The source of each value that its type has, if that is an enumeration."""

    @property
    def is_required(self) -> bool:
        return self.default is None and not self.name.startswith("*")


class Signature(Struct, frozen=True):
    types: tuple[str, ...]
    result: str


class Routine(Struct, kw_only=True):
    name: str
    """A method's is `Class.method`."""
    place: Place
    parameters: list[Parameter] = field(default_factory=list)
    calls: set[str] = field(default_factory=set)
    """The program's own routines, and top-level variables, that it names."""
    uses: dict[str, Place] = field(default_factory=dict)
    """Whatever else it names, resolved: `sorted`, `math.sqrt`, `.sort`, and `for` or `while`."""
    constants: list[Any] = field(default_factory=list)
    limits: list[float] = field(default_factory=list)
    """The numbers that it compares something with."""
    gives_none: bool = False
    """Whether it returns nothing on purpose, as opposed to running off its end."""
    documentation: str = ""
    is_public: bool = True
    kind: Literal["function", "method", "property", "variable"] = "function"
    """A `method` is another name for one, without its class."""
    result: str = ""
    overloads: "list[Routine]" = field(default_factory=list)
    """The header of each, in a language that declares types."""


class Mutant(Struct, frozen=True):
    """A program's text, after one small edit."""

    source: str
    function: str
    """Where the edit is; empty at the top level."""
    line: int = 1


Routines = dict[str, Routine]
Signatures = dict[str, list[Signature]]
TEXT_IDENTITY = "String =="
"""Among `uses`: asking whether two texts are one object."""


def routines_of(program: Code) -> Routines:
    return languages.of(program.entry).routines(program)


def reached(routines: Routines, name: str) -> Iterator[Routine]:
    """This routine, or all the methods of this class, and whatever they call."""
    waiting = [key for key in routines if name in (key, key.partition(".")[0])][::-1]
    seen = set(waiting)
    while waiting:
        routine = routines[waiting.pop()]
        yield routine
        fresh = sorted(routine.calls.intersection(routines) - seen)
        seen.update(fresh)
        waiting += fresh


def signatures_of(routines: Routines, words: Collection[str]) -> Signatures:
    """Of the public routines whose names are made of these words."""
    known = {*words, "__init__"}
    found = {
        key: [
            Signature(tuple(p.declared for p in one.parameters if p.declared), one.result)
            for one in routine.overloads
            if one.is_public
        ]
        for key, routine in routines.items()
        if known.issuperset(key.split(".")) and routine.is_public
    }
    return {key: own for key, own in found.items() if own}


def is_recursive(routines: Routines, name: str) -> bool:
    """Whether it, or a helper, can come back to itself."""
    return any(
        other is routine
        for routine in reached(routines, name)
        if routine.kind != "variable"
        for callee in routine.calls.intersection(routines)
        for other in reached(routines, callee)
    )


def use_of(routines: Routines, name: str, forbidden: str) -> Place | None:
    """Where it uses something: `sort` is `.sort` and `Arrays.sort`, and `math` is all of `math`."""
    wanted = f".{forbidden.removesuffix('()').strip('.')}."
    found = (
        place
        for routine in reached(routines, name)
        for used, place in routine.uses.items()
        if wanted in f".{used}." or (used.startswith(".") and _is_method(wanted, used))
    )
    return next(found, None)


def _is_method(wanted: str, used: str) -> bool:
    """The type of a method's object is not known, so `list.sort` is any `.sort`."""
    owner, _, method = wanted.strip(".").partition(".")
    return owner in ("list", "str", "dict", "set", "String", "List") and used == f".{method}"


def draws_at_random(routines: Routines, name: str) -> bool:
    return any(use_of(routines, name, word) for word in ("random", "secrets", "Random"))
