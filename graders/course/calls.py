"""The `functions` and `classes` of a spec, and the checks that they get by default."""

from typing import Annotated, Literal

from msgspec import Meta

from graders.course.checks import SHARED, CallsCheck, Check, ObjectsCheck
from graders.course.records import Points, Positive, Section, Text

Arguments = dict[str, str] | tuple[str, ...]
"""Domains, by the name of the parameter or in order."""
Lines = tuple[str, ...] | str
CONSTRUCTOR = "__init__"
ANY_EXCEPTION = "Exception"
"""In `raises`: whatever the solution raises on purpose."""


class Graded(Section, frozen=True, kw_only=True):
    """What functions and classes share."""

    name: str = ""
    """The function's or the class's, where several entries are about one."""
    ask: bool = False
    """Arguments with no domain are learnt from the examples, and count once the teacher says so."""
    arguments: Arguments = ()
    assume: Lines = ()
    unsure: str = ""
    """A rule that the domains may break, so that they are only likely."""
    raises: Lines = ()
    forbid: Lines = ()
    tolerance: Positive | None = None
    any_order: bool = False
    exact_type: bool = False
    key_order: bool = False
    truthy: bool = False
    prints: bool | None = None
    wording: Literal["loose", "exact"] = "loose"
    attributes: tuple[str, ...] = ()
    calls: Lines = ()
    counted_in: tuple[str, ...] = ()
    """Once one of these checks has failed, other checks leave this entry out."""
    title: Text = ""
    hint: Text | None = None
    points: Points = SHARED
    hidden: bool = False

    @property
    def has_questions(self) -> bool:
        return self.ask or bool(self.unsure)


class Function(Graded, frozen=True, kw_only=True):
    accepts: str = ""
    """A function of checks.py that says whether a result is right, in place of equality."""
    labels: tuple[str, ...] = ()
    """For each argument, a function of the solution that says what a value stands for."""
    laws: tuple[Literal["symmetric"], ...] = ()
    distinct: bool = False
    recursive: bool = False
    work: bool = False
    """Its counted work may grow no faster than the solution's."""
    in_place: bool | None = None
    unchanged: bool = False
    skip_ties: bool = False
    any_inner_order: bool = False
    variable: bool = False
    """It is no function, but a variable that the program sets."""

    def checks(self, name: str, points: float) -> list[Check]:
        weights = {"examples": 3, "ordinary": 4, "boundaries": 3, "errors": 2 * bool(self.raises)}
        weights = {"all": 1} if self.variable else weights | {"work": 4 * self.work}
        return [
            CallsCheck(calls=name, part=part, points=share, hint=self.hint, hidden=self.hidden)  # type: ignore[arg-type]
            for part, share in divide(points, weights).items()
        ]


class Class(Graded, frozen=True, kw_only=True):
    """`arguments` are the constructor's."""

    methods: dict[str, Arguments] | tuple[str, ...] = ()
    """With their domains, or by their names alone."""
    settable: dict[str, str] | tuple[str, ...] = ()
    sequences: Annotated[int, Meta(ge=0)] = 120
    """How many are generated."""
    steps: tuple[str, ...] = ()
    """With these, each sequence makes one object, and calls these methods in this order."""
    theirs: str = ""
    """A function of checks.py that gives the constructor's arguments for one program."""

    @property
    def domains(self) -> dict[str, Arguments]:
        """What is written of each thing that can be done, an assignment being `name=`."""
        methods = (
            self.methods if isinstance(self.methods, dict) else dict.fromkeys(self.methods, ())
        )
        settable = self.settable if isinstance(self.settable, dict) else {}
        assigned = {f"{a}=": (settable[a],) if settable else () for a in self.settable}
        return {CONSTRUCTOR: self.arguments, **methods, **assigned}

    @property
    def allows_any_script(self) -> bool:
        return bool(self.sequences) and not self.steps

    @property
    def members(self) -> list[str]:
        return list(dict.fromkeys([*self.attributes, *self.settable, *self.methods]))

    def checks(self, name: str, points: float) -> list[Check]:
        # Reading back what the constructor stored is worth less than a method.
        weights = {part_of(member): 2 if member in self.methods else 1 for member in self.members}
        weights = {"examples": max(sum(weights.values()) // 4, 1), CONSTRUCTOR: 1} | weights
        return [
            ObjectsCheck(objects=name, part=part, points=share, hint=self.hint, hidden=self.hidden)
            for part, share in divide(points, weights).items()
        ]


def part_of(member: str) -> str:
    """The `part` of the check on a member, whose own name may mean another."""
    return f"{member}_" if member in ("all", "examples") else member


def listed(lines: Lines) -> tuple[str, ...]:
    return (lines,) if isinstance(lines, str) else lines


def divide(points: float, weights: dict[str, int], *, is_fine: bool = False) -> dict[str, float]:
    """Shares that add up exactly, in the roundest steps that leave none of them empty.

    With `is_fine`, equal weights get shares within a hundredth of each other.
    """
    weights = {name: weight for name, weight in weights.items() if weight}
    smallest = points * min(weights.values(), default=0) / (sum(weights.values()) or 1)
    steps = (0.01,) if is_fine else (0.5, 0.25, 0.05, 0.01)
    step = next((step for step in steps if smallest >= 2 * step), 0.0001)
    shares, given, reached = {}, 0.0, 0
    for name, weight in weights.items():
        reached += weight
        exact = points * reached / sum(weights.values())
        total = points if reached == sum(weights.values()) else round(exact / step) * step
        shares[name], given = round(total - given, 4), total
    return shares
