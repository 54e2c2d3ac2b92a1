"""Whether the outcome of a call is the solution's."""

import re
from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec import Struct, structs

from graders.checks.calls.requests import is_exception
from graders.checks.subject import INNER_ORDER, ORDERS, UNKNOWN
from graders.course.calls import Graded
from graders.oracle.frozen import Expected
from graders.running.events import Failure, Result
from graders.text import printable
from graders.values import Made, Value, everything_in, kind_name, parts, wire
from graders.values.equality import STRICT, Rules, same

Misprints = Callable[[str, str, str], bool]
"""Whether a printed text is wrong, given the one expected and the call that printed it."""
Accepts = Callable[[wire.Wire, Value, Value], bool | None]
"""Whether a result is right for a call, given the one expected."""
_NOT_PLAIN = re.compile(rb'\{"(?!tuple"|dict"|set")')
_MOST_KNOWN, _LONGEST_KNOWN = 20_000, 1000
_known: dict[object, str | None] = {}
"""Much of a class gives the same other result, which is judged once for all."""


def rules_of(entry: Graded) -> Rules:
    inner = getattr(entry, "any_inner_order", False)
    return Rules(
        tolerance=entry.tolerance,
        any_order=entry.any_order or inner,
        any_inner_order=inner,
        truthy=entry.truthy,
        exact_type=entry.exact_type,
        key_order=entry.key_order,
    )


class Judge(Struct, frozen=True, kw_only=True):
    """What counts in an outcome."""

    rules: Rules = STRICT
    returns: bool = True
    after: Literal["", "changed", "unchanged"] = ""
    """Whether the arguments must end as the solution leaves them, or as they were given."""
    misprints: Misprints | None = None
    """None where what is printed does not count."""
    accepts: Accepts | None = None
    """In place of equality."""
    open_orders: tuple[str, ...] = ()

    def difference(self, call: wire.Wire, expected: Expected, got: Result) -> str | None:
        """`failure`, `exception`, `value`, `after`, `printed`, or one of those that prove nothing."""
        if expected.raises or got.error:
            return _difference_in_failure(expected.raises, got.error)
        if not (self.after or self.misprints) and is_identical(expected.value, got.value):
            return None
        if self.after or self.misprints or self.accepts:
            return self._difference(call, expected, got)
        key = self.rules, self.returns, self.open_orders, repr((expected.value, got.value))
        if key in _known:
            return _known[key]
        difference = self._difference(call, expected, got)
        if len(_known) < _MOST_KNOWN and len(key[-1]) < _LONGEST_KNOWN:
            _known[key] = difference
        return difference

    def _difference(self, call: wire.Wire, expected: Expected, got: Result) -> str | None:
        verdicts: dict[str, bool | None] = {}
        if self.returns:
            verdicts["value"] = self._is_right(call, expected.value, got.value)
        if self.after:
            wanted = expected.after if self.after == "changed" else None
            verdicts["after"] = wanted is got.after or self._same_after(wanted, got, call)
        if self.misprints and expected.printed != got.printed:
            printed = printable(got.printed)
            verdicts["printed"] = not self.misprints(expected.printed, printed, str(call))
        wrong = [name for name, verdict in verdicts.items() if verdict is False]
        if wrong == ["value"] and self.open_orders and not self.accepts:
            return self._reordering(wire.decode(expected.value), wire.decode(got.value)) or "value"
        return wrong[0] if wrong else UNKNOWN if None in verdicts.values() else None

    def _is_right(self, call: wire.Wire, expected: wire.Wire, got: wire.Wire) -> bool | None:
        if is_identical(expected, got):
            return True
        wanted, value = wire.decode(expected), wire.decode(got)
        verdict = same(wanted, value, self.rules)
        return self.accepts(call, wanted, value) if self.accepts and not verdict else verdict

    def _reordering(self, expected: Value, got: Value) -> str | None:
        if isinstance(expected, tuple) and len({*map(kind_name, expected)}) > 1:
            return None
        for level in ORDERS:
            rules = structs.replace(
                self.rules, any_order=True, any_inner_order=level == INNER_ORDER
            )
            if same(expected, got, rules):
                return level if level in self.open_orders else None
        return None

    def _same_after(self, expected: wire.Wire, got: Result, call: wire.Wire) -> bool | None:
        """An argument may have changed and still be equal, as a dict is in another order."""
        before = dict(enumerate(parts(wire.decode(call)))) | changes(got.before)
        wanted, left = changes(expected), changes(got.after)
        changed = sorted({*wanted, *left})
        if any(
            isinstance(p, Made)
            for at in wanted.keys() - left
            for p in everything_in(before.get(at))
        ):
            return False
        sides = [[side.get(at, before.get(at)) for at in changed] for side in (wanted, left)]
        return same(sides[0], sides[1], structs.replace(self.rules, any_order=False))


def _difference_in_failure(raises: str, failure: Failure | None) -> str | None:
    if failure and raises and raises in (failure.kind, *failure.bases):
        return None
    return "exception" if raises and (not failure or is_exception(failure)) else "failure"


def is_identical(expected: wire.Wire, got: wire.Wire) -> bool:
    """Most results are. Plain data that is written alike needs no decoding, under any rules."""
    if expected != got:
        return False
    if not isinstance(got, list | dict):
        return type(expected) is type(got)
    text = msgspec.json.encode(got)
    return text == msgspec.json.encode(expected) and not _NOT_PLAIN.search(text)


def changes(after: wire.Wire) -> dict[int, Value]:
    """The arguments that a call changed, by their position."""
    decoded = wire.decode(after)
    pairs = decoded.items() if isinstance(decoded, dict) else ()
    return {at: value for at, value in pairs if type(at) is int}
