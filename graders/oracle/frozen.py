"""The shape of a kit's frozen.json, and of the cache. docs/schemas/frozen.json follows this.

Students keep kits, so a change here raises `format`, and `migration` learns to read the old one.
"""

from typing import Any, Literal

from msgspec import Raw, Struct, field

from graders.languages.routines import Signature

Wire = Any
"""A value as JSON: see `graders.values.wire`."""

Standing = Literal["vouched", "likely", "beyond", "outside", "unanswered"]
"""How far an input counts. `outside` is ruled out. On an `unanswered` one, the solution fails."""


class Expected(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the solution does with an input."""

    value: Wire = None
    printed: str = ""
    raises: str = ""
    after: Wire = None
    """The arguments that it changed, by their position."""
    steps: int = 0


class Case(Struct, frozen=True, omit_defaults=True, gc=False):
    """A call of a function, or a step of a script together with the steps before it."""

    input: Wire
    expected: Expected = Expected()
    part: str = "ordinary"
    """The check that it belongs to. For a step, that is the member that it uses."""
    standing: Standing = "vouched"
    traits: tuple[str, ...] = ()
    """What it has that no example has."""
    is_example: bool = False
    is_answered: bool = False
    """Whether the teacher was asked about this very input."""
    is_probe: bool = False
    """A step that only looks, so that leaving it out changes nothing."""
    is_free: bool = False
    """A step that may return anything, since the solution returns nothing."""
    prints: bool = False
    recurs: bool = False
    """Set on a few of the calls in which the solution calls itself."""


class Suite(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The cases of one function or class."""

    calls: list[Case] = field(default_factory=list)
    """The smallest first."""
    scripts: list[list[Case]] = field(default_factory=list)
    parameters: list[tuple[str, str]] = field(default_factory=list)
    """The name of each, and its type as the solution declares it."""
    signatures: dict[str, list[Signature]] = field(default_factory=dict)
    """The solution's, for each function and `Class.member` that the cases use, if it declares types."""
    looks: dict[str, list[str]] = field(default_factory=dict)
    """What is observed of an object, by its class or for `*`."""
    labels: list[dict[str, str]] = field(default_factory=list)
    """For each argument, what its values stand for."""
    returns: bool = True
    in_place: bool = False
    prints: bool = False
    draws: bool = False
    open_orders: tuple[str, ...] = ()
    """`order` and `inner-order`, while nobody has said whether they count in a result."""
    is_whole: bool = False
    """Whether the calls are all that there can be."""
    is_repeatable: bool = True


class Frozen(Struct, kw_only=True):
    format: Literal[2]
    seed: int
    suites: dict[str, Suite] = field(default_factory=dict)
    """By the key of each entry of `functions` and `classes`."""
    answers: dict[str, Raw] = field(default_factory=dict)
    """What other checks asked of the solution, each under a key that the check chose."""
