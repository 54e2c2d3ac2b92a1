"""The domain of the values that are like some examples.

What is true of every example is true of the domain: positive, not empty, sorted, without repeats,
of one length. It is only a guess, so nobody loses marks on it: see `traits`.
"""

import re
import string
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from msgspec import structs

from graders.values import (
    Earlier,
    Items,
    Made,
    Value,
    everything_in,
    kind_name,
    parts,
    tree_likeness,
)
from graders.values import domains as d
from graders.values.formats import Field, Format
from graders.values.graph_likeness import graph_like

_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_FEW, _MANY = 4, 10
"""So few different numbers or letters, among so many, are the only ones that there are."""
_LONGEST = 60
_UNKNOWN = d.Whole(1, 20)
"""What an empty list is taken to hold."""


def domain_like(values: Sequence[Value], constants: Sequence[Value] = ()) -> d.Domain:
    """`constants` are the solution's. Its texts may be the only choices, and its numbers limits."""
    is_node = tree_likeness.node_test(values)
    nodes = [part for value in values for part in everything_in(value) if is_node(part)]
    ends = [*tree_likeness.ends(nodes, is_node)]
    domain = _Inference(values, constants, is_node).domain([*values, *nodes, *ends], is_top=True)
    return tree_likeness.as_tree(domain, values)


def narrowed(domain: d.Domain) -> d.Domain:
    """For a type that no example shows: nothing in it is empty, zero or negative."""
    for index, child in enumerate(d.children(domain)):
        domain = d.with_child(domain, index, narrowed(child))
    if isinstance(domain, d.Whole | d.Real | d.Sized) and domain.low < 1 <= domain.high:
        return structs.replace(domain, low=1)
    return domain


class _Inference:
    def __init__(
        self, values: Sequence[Value], constants: Sequence[Value], is_node: Callable[[Value], bool]
    ) -> None:
        self._is_node = is_node
        self._everything = [part for value in values for part in everything_in(value)]
        self._numbers = [c for c in constants if type(c) is int or type(c) is float]
        self._texts = [c for c in constants if isinstance(c, str) and c]
        self._open: list[str] = []
        """The classes whose domains are being worked out."""

    def domain(self, values: Iterable[Value], is_top: bool = False) -> d.Domain:
        kinds: dict[tuple[str, bool], list[Value]] = {}
        options: list[d.Domain] = []
        for value in values:
            if not is_top and self._is_node(value):
                options.append(d.Itself())
            else:
                kinds.setdefault((kind_name(value), isinstance(value, Earlier)), []).append(value)
        options += [self._of_one_kind(alike, is_top) for alike in kinds.values()]
        return d.either(options or [_UNKNOWN])

    def _of_one_kind(self, values: list[Value], is_top: bool) -> d.Domain:
        match values[0]:
            case bool():
                return d.BOOLEAN
            case int() | float():
                return self._number([v for v in values if isinstance(v, int | float)])
            case str():
                return self._text([v for v in values if isinstance(v, str)])
            case bytes():
                texts = [v.decode("latin-1") for v in values if isinstance(v, bytes)]
                return structs.replace(_free_text(texts), as_bytes=True)
            case list() | tuple() | set() | Items(kind="array"):
                return self._series(values, is_top)
            case dict():
                return self._dict([v for v in values if isinstance(v, dict)])
            case Made(name=kind):
                return self._object(kind)
            case Earlier(kind=kind):
                return d.Shared(kind)
        return _one_of(values)

    def _number(self, numbers: list[float]) -> d.Domain:
        if len(numbers) >= _MANY - 2 and len(set(numbers)) < _FEW and max(map(abs, numbers)) < 3:
            return _one_of(sorted(numbers))
        least, reach = min(numbers), max(map(abs, numbers))
        if reach != reach or reach > 1e300:
            return _one_of(numbers)
        limits = [abs(c) + 1 for c in self._numbers if abs(c) <= max(10 * reach, 100)]
        high = max(2 * reach, 10, *limits)
        if isinstance(least, int):
            return d.Whole(-int(high) if least < 0 else min(least, 1), int(high))
        return d.Real(-high if least < 0 else min(least, 0.1), high)

    def _text(self, texts: list[str]) -> d.Domain:
        if form := self._format(texts) or self._numerals(texts):
            return form
        if all(text in self._texts for text in texts):
            longest = 3 * max(map(len, texts))
            return _one_of([*texts, *(text for text in self._texts if len(text) <= longest)])
        return _free_text(texts)

    def _numerals(self, texts: list[str]) -> Format | None:
        """Small numbers written as text. Zeros and ones alone may be bits instead."""
        are_numbers = all(re.fullmatch(r"0|[1-9][0-9]{0,3}", text) for text in texts)
        if not are_numbers or {*"".join(texts)} <= {*"01"}:
            return None
        return Format(("", ""), (Field(self._number([*map(int, texts)])),))

    def _format(self, texts: list[str]) -> Format | None:
        """Texts that differ only by their numbers, as `9h05` and `14h30` do."""
        pieces = [re.split(r"(\d{1,18})", text) for text in texts]
        literals = pieces[0][::2]
        is_one_form = all(piece[::2] == literals for piece in pieces) and any(literals)
        if not is_one_form or len(literals) < 2 + (len(texts) < 2) or "{" in "".join(literals):
            return None
        fields = []
        for column in zip(*(piece[1::2] for piece in pieces), strict=True):
            width = len(column[0])
            is_padded = 1 < width < 10 and all(len(digits) == width for digits in column)
            fields.append(Field(self._number([*map(int, column)]), width=width * is_padded))
        form = Format(tuple(literals), tuple(fields))
        return form if all(form.holds(text, form) for text in texts) else None

    def _series(self, values: list[Value], is_top: bool) -> d.Domain:
        rows = [parts(value) for value in values]
        full = [row for row in rows if row]
        kind = kind_name(values[0])
        if kind in ("list", "tuple") and self._are_records(full, kind, is_top):
            record = d.Record(
                kind, tree_likeness.with_branches([*map(self.domain, zip(*full, strict=True))])
            )
            return d.either([record, *([d.Record(kind, ())] * (len(full) < len(rows)))])
        item = self.domain(part for row in rows for part in row)
        series = d.Series(kind=kind, item=item, **_lengths(rows))  # type: ignore[arg-type]
        return graph_like(series, values) or _with_grid(_with_order(series, rows), rows)

    def _are_records(self, rows: list[list[Value]], kind: str, is_top: bool) -> bool:
        if len({len(row) for row in rows}) != 1:
            return False
        columns = [{kind_name(part) for part in column} for column in zip(*rows, strict=True)]
        if any(self._is_node(part) for row in rows for part in row):
            return any(kinds in ({"int"}, {"float"}, {"str"}) for kinds in columns)
        is_mixed = len({*map(frozenset, columns)}) > 1 and all(
            len(k - {"None"}) < 2 for k in columns
        )
        if kind == "list":
            return is_mixed and len(rows) > 1 and not is_top
        return is_mixed or (len(columns) <= _FEW and (len(rows) > 1 or not is_top))

    def _dict(self, dicts: list[dict[Value, Value]]) -> d.Domain:
        keys = tuple(dicts[0])
        are_named = bool(keys) and all(isinstance(key, str) for key in keys)
        are_fields = (
            self._is_node(dicts[0])
            or any(key in self._texts for key in keys)
            or len({*map(kind_name, dicts[0].values())}) > 1
        )
        if are_named and are_fields and all(one.keys() == set(keys) for one in dicts):
            fields = [self.domain(one[key] for one in dicts) for key in keys]
            return d.Record("dict", tree_likeness.with_branches(fields), keys)
        mapping = d.Mapping(
            key=self.domain(key for one in dicts for key in one),
            value=self.domain(value for one in dicts for value in one.values()),
            **_lengths([[*one] for one in dicts]),  # type: ignore[arg-type]
        )
        return graph_like(mapping, dicts) or mapping

    def _object(self, kind: str) -> d.Domain:
        """From all the objects of this class, wherever they stand."""
        if kind in self._open:
            return d.Itself(kind)
        self._open.append(kind)
        made = [p for p in self._everything if type(p) is Made and p.name == kind]
        starts = self._calls([Made(kind, one.arguments) for one in made])
        fullest_first = sorted(made, key=lambda one: -len(one.then))
        actions = self._calls([action for one in fullest_first for action in one.then])
        self._open.pop()
        if not actions:
            return d.either([*starts])
        counts = [sum(not action.name.endswith("=") for action in one.then) for one in made]
        actions = [_optional(a) if a.kind.endswith("=") else a for a in actions]
        low, high = min(*counts, 1), min(max(2 * max(counts), 8), _LONGEST)
        built = [d.Built(start=s, actions=(*actions,), low=low, high=high) for s in starts]
        return d.either([graph_like(one, made) or one for one in built])

    def _calls(self, calls: Sequence[Made]) -> list[d.Record]:
        """A call with a text where another has a number is of another sort, as an operator is."""
        groups: dict[tuple[str, tuple[bool, ...]], list[tuple[Value, ...]]] = {}
        for call in calls:
            texts = tuple(isinstance(argument, str) for argument in call.arguments)
            groups.setdefault((call.name, texts), []).append(call.arguments)
        return [
            d.Record(
                name, tree_likeness.with_branches([*map(self.domain, zip(*rows, strict=True))])
            )
            for (name, _), rows in groups.items()
        ]


def _optional(assignment: d.Record) -> d.Record:
    return d.Record(assignment.kind, (d.either([*assignment.fields, d.Exactly(None)]),))


def _one_of(values: Sequence[Value]) -> d.Domain:
    return d.either([d.Exactly(value) for value in values])


def _lengths(rows: Sequence[Sequence[Value]]) -> dict[str, int]:
    lengths = [len(row) for row in rows]
    if len(set(map(repr, rows))) >= 3 and len(set(lengths)) == 1:
        return {"low": lengths[0], "high": lengths[0]}
    longest = max(lengths)
    return {"low": min(*lengths, 1), "high": max(min(longest + 3, _LONGEST), longest, 8)}


def _free_text(texts: list[str]) -> d.Text:
    seen = "".join(texts)
    alphabet = "".join(sorted(set(seen)))
    for letters in _CLASSES:
        own = [c for c in seen if c in letters]
        if own and (len(own) < _MANY or len(set(own)) > _FEW):
            alphabet = letters + "".join(c for c in alphabet if c not in letters)
    lengths = {"low": 1, "high": 1} if {*map(len, texts)} == {1} else _lengths(texts)
    shapes = (re.sub(r"(.)\1\1+", r"\1\1", "".join(map(d.kind_of, text))) for text in texts)
    like = tuple(filter(None, dict.fromkeys(shapes))) if len({*map(d.kind_of, seen)}) > 1 else ()
    alphabet = alphabet or string.ascii_lowercase
    return d.Text(alphabet=alphabet, like=like, low=lengths["low"], high=lengths["high"])


def _with_order(series: d.Series, rows: list[list[Value]]) -> d.Series:
    """Sorted, or without repeats. Of records, the first field that is so in every example."""
    if isinstance(series.item, d.Series | d.Itself) or series.kind == "set":
        return series
    fields = range(len(series.item.fields)) if isinstance(series.item, d.Record) else ()
    found = [_ordered(structs.replace(series, by=by), rows) for by in (*fields, None)]
    return max(found, key=lambda one: (one.distinct, bool(one.ordered)))


def _ordered(series: d.Series, rows: list[list[Value]]) -> d.Series:
    keys = [[series.key(item) for item in row] for row in rows]
    pairs = [pair for row in keys for pair in pairwise(row)]
    distinct = all(a != b for row in keys for a, b in pairwise(sorted(row)))
    series = structs.replace(series, distinct=distinct)
    if len(pairs) > 1 and all(a <= b for a, b in pairs):
        return structs.replace(series, ordered="sorted")
    if len(pairs) > _FEW and all(a >= b for a, b in pairs):
        return structs.replace(series, ordered="descending")
    return series if distinct else structs.replace(series, by=None)


def _with_grid(series: d.Series, grids: list[list[Value]]) -> d.Series:
    row = series.item
    if not isinstance(row, d.Series | d.Text) or all(len(grid) < 2 for grid in grids):
        return series
    widths = [{d.width(one) for one in grid} for grid in grids]
    if any(len(width) > 1 for width in widths) or (isinstance(row, d.Text) and row.high == 1):
        return series
    if isinstance(row, d.Text) and row.low != row.high and len(set(row.alphabet)) > _MANY:
        return series
    if all(width <= {len(grid)} for width, grid in zip(widths, grids, strict=True)):
        side = max(series.high - 3, *map(len, grids))
        rows = structs.replace(row, low=series.low, high=side)
        return structs.replace(series, grid="square", item=rows, high=side)
    return structs.replace(series, grid="rectangular")
