"""The domain of an argument, from the values that the examples give it."""

import math
from collections import defaultdict
from itertools import pairwise

from msgspec import structs

from graders.authoring.inference import numbers, texts
from graders.authoring.inference.evidence import Evidence
from graders.authoring.inference.trees import ITSELF, family_of, graph_of, recursive
from graders.values import Made, Value, everything_in, parts, showing
from graders.values import domains as d
from graders.values.comparing import order

_BY_CHANCE = 1 / 30
_DISTINCT_EXAMPLES, _DISTINCT_ITEMS = 3, 9


class Guesser:
    def __init__(self, evidence: Evidence, others: list[Value]) -> None:
        """`others` are the values of the other arguments."""
        self._evidence = evidence
        pools: dict[object, list[str]] = defaultdict(list)
        for holder in (h for other in others for h in everything_in(other)):
            for index, part in enumerate(parts(holder)):
                place = (
                    index
                    if isinstance(holder, tuple)
                    else index % 2
                    if isinstance(holder, dict)
                    else -1
                )
                pools[type(holder), place] += [part] if isinstance(part, str) else []
        self._kin = list(pools.values())

    def argument(self, values: list[Value], hint: d.Domain | None) -> d.Domain | None:
        values = list({showing.source(value): value for value in values}.values())
        if tree := recursive(values, self._guess, self._evidence):
            return tree
        return self._guess(values, hint, 0)

    def _guess(self, values: list[Value], hint: d.Domain | None, depth: int) -> d.Domain | None:
        hinted = hint.options if isinstance(hint, d.Either) else (hint,) if hint else ()
        groups: dict[object, list[Value]] = defaultdict(list)
        for value in values:
            groups[family_of(value)].append(value)
        hints = {_family_in(option): option for option in hinted}
        for family in hints if not values or len(hints) > 1 else ():
            groups[family] += []
        options = [
            self._one(family, group, hints.get(family), depth) for family, group in groups.items()
        ]
        known = [option for option in options if option]
        if len(known) == 2 and all(isinstance(o, d.Series) for o in known):
            # A list and a tuple stand for the same thing, so each is evidence for the other.
            joint = self._series("list", [parts(value) for value in values], None, depth)
            known = [structs.replace(joint, kind=o.kind) for o in known] if joint else known  # type: ignore[attr-defined]
        return d.either(known) if known else None

    def _one(
        self, family: object, values: list[Value], hint: d.Domain | None, depth: int
    ) -> d.Domain | None:
        evidence, is_item = self._evidence, depth > 0
        match family:
            case "number":
                is_real = isinstance(hint, d.Real) or any(
                    isinstance(value, float) for value in values
                )
                finite = [value for value in values if math.isfinite(value)]
                if is_item and len(finite) > 5 and set(finite) <= {0, 1, -1} and not is_real:
                    return d.Whole(min(finite), max(finite))
                return numbers.guess(finite, evidence, is_item=is_item, is_real=is_real)
            case "bool":
                return d.BOOLEAN
            case "str":
                text = texts.guess(values, evidence, is_item=is_item, kin=self._kin)
                is_character = (
                    isinstance(hint, d.Text) and hint.high == 1 and isinstance(text, d.Text)
                )
                return structs.replace(text, low=1, high=1) if is_character else text
            case "bytes":
                alphabet = (
                    "".join(sorted({chr(byte) for value in values for byte in value})) or "abc"
                )
                return d.Text(low=min(1, *map(len, values), 1), alphabet=alphabet, as_bytes=True)
            case "dict":
                return self._dict(values, hint, depth)
            case "list" | "tuple" | "set" | "array":
                rows = [parts(value) for value in values]
                is_pair = family == "list" and {*map(len, rows)} == {2} and self._rise(rows)
                if (is_pair and depth) or self._is_record(str(family), rows, hint, depth):
                    return self._record(str(family), rows, hint, depth)
                return self._series(str(family), rows, hint, depth)
            case ("made", str(name), _):
                return self._record(name, [parts(value) for value in values], None, depth)
        if ITSELF in values:
            return d.Itself()
        return d.either([d.Exactly(value) for value in values]) if values else hint

    def _is_record(
        self, kind: str, rows: list[list[Value]], hint: d.Domain | None, depth: int
    ) -> bool:
        lengths = {len(row) for row in rows}
        if hint or kind not in ("list", "tuple") or len(lengths) != 1 or 0 in lengths:
            return isinstance(hint, d.Record)
        # Objects of several classes in one list are alike: they are there for their common methods.
        is_mixed = all(
            len({isinstance(part, Made) or family_of(part) for part in row}) > 1 for row in rows
        )
        return is_mixed or (
            kind == "tuple"
            and (depth > 0 or len(rows) > 2 or max(lengths) <= 3)
            and not self._is_grid(rows)
        )

    def _is_grid(self, rows: list[list[Value]]) -> bool:
        return all(isinstance(part, tuple | list) for row in rows for part in row)

    def _record(
        self, kind: str, rows: list[list[Value]], hint: d.Domain | None, depth: int
    ) -> d.Domain | None:
        # What the solution asks of one number in a record says nothing about another.
        numbers_in = sum(family_of(part) == "number" for part in rows[0]) if rows else 0
        evidence, self._evidence = (
            self._evidence,
            self._evidence.about("") if numbers_in > 1 else self._evidence,
        )
        hints = hint.fields if isinstance(hint, d.Record) else (None,) * len(rows[0])
        fields = [
            self._guess([row[index] for row in rows if index < len(row)], inner, depth + 1)
            for index, inner in enumerate(hints)
        ]
        self._evidence = evidence
        known = tuple(filter(None, fields))
        return d.Record(kind, known, rise=self._rise(rows)) if all(fields) else None

    def _rise(self, rows: list[list[Value]]) -> d.Rise | None:
        """Two neighbouring numbers that are always in order, though one's range meets the other's."""
        told = None
        for at in range(min(map(len, rows), default=0) - 1):
            pairs = [(row[at], row[at + 1]) for row in rows]
            if all(family_of(a) == family_of(b) == "number" and a <= b for a, b in pairs):
                lows, highs = zip(*pairs, strict=True)
                rise = d.Rise(at, at + 1, all(a < b for a, b in pairs))
                is_told = self._evidence.says("interval")
                if min(highs) <= max(lows) and (is_told or 2 ** -len(set(pairs)) < _BY_CHANCE):
                    return rise
                told = told or (rise if is_told else None)
        return told

    def _dict(
        self, values: list[dict[Value, Value]], hint: d.Domain | None, depth: int
    ) -> d.Domain | None:
        keys = list(values[0]) if values else []
        if keys and all(value.keys() == values[0].keys() for value in values):
            is_mixed = len({family_of(part) for part in values[0].values()}) > 1
            if is_mixed or any(
                isinstance(key, str) and key in self._evidence.constants for key in keys
            ):
                record = self._record(
                    "dict", [[value[key] for key in keys] for value in values], None, depth
                )
                return record and structs.replace(record, keys=tuple(keys))
        if graph := graph_of(values):
            return graph
        key_hint, value_hint = (
            (hint.key, hint.value) if isinstance(hint, d.Mapping) else (None, None)
        )
        seen = [key for value in values for key in value]
        key = self._guess(seen, key_hint, depth + 1)
        if len(set(seen)) > 2 and all(isinstance(one, str) for one in seen):
            key = d.either([d.Exactly(one) for one in seen[:12]])
        inner = self._guess(
            [part for value in values for part in value.values()], value_hint, depth + 1
        )
        low, high = self._lengths([len(value) for value in values], depth)
        return (
            key
            and inner
            and d.Mapping(
                key=key,
                value=inner,
                low=low,
                high=min(high, 6 + max(map(len, values), default=0) // 2),
            )
        )

    def _lengths(self, lengths: list[int], depth: int) -> tuple[int, int]:
        evidence = self._evidence
        if len(set(lengths)) == 1 and lengths[0] >= 3:
            constants = {c for c in evidence.constants if type(c) is int}
            is_measured = evidence.uses & {"len", "length", "size"}
            if lengths[0] in constants or (constants >= set(range(lengths[0])) and not is_measured):
                return lengths[0], lengths[0]
        may_be_empty = 0 in lengths or (
            not depth and (evidence.allows_empty or not (lengths or evidence.says("non-empty")))
        )
        low = 0 if may_be_empty else 1
        return low, max([4 if depth else 9, *(length + (0 if depth else 2) for length in lengths)])

    def _series(
        self, kind: str, rows: list[list[Value]], hint: d.Domain | None, depth: int
    ) -> d.Series | None:
        items = [part for row in rows for part in row]
        item = self._guess(items, hint.item if isinstance(hint, d.Series) else None, depth + 1)
        if not item:
            return d.Series(kind=kind, item=d.Whole(), high=0) if rows else None  # type: ignore[arg-type]
        low, high = self._lengths([len(row) for row in rows], depth)
        if isinstance(item, d.Record) and (low != high or len(rows) == 1):
            low = low if low < high else 1
            high = max(6, *map(len, rows), 0)
        series = d.Series(kind=kind, item=item, low=low, high=high)  # type: ignore[arg-type]
        is_line = isinstance(item, d.Text) and not depth and self._evidence.says("drawing")
        if is_line or (isinstance(item, d.Series) and item.kind != "set"):
            widths = [{d.width(part) for part in row} for row in rows if row]
            if all(len(found) == 1 for found in widths) and (not rows or max(map(len, rows)) > 1):
                is_square = bool(widths) and all(
                    len(row) in (0, *map(d.width, row)) for row in rows
                )
                is_square &= self._evidence.says("square") or not self._evidence.says("oblong")
                high = high if low == high else max(4, *map(len, rows), 0)
                plain = {"like": ()} if is_line else {"ordered": "", "distinct": False}
                item = structs.replace(item, **plain)
                return structs.replace(
                    series, item=item, high=high, grid="square" if is_square else "rectangular"
                )
        if kind == "set":
            return series
        # Names listed under a key, as a pupil's subjects are, seldom repeat unless an example shows it.
        are_names = depth > 0 and len(items) > 2 and all(isinstance(part, str) for part in items)
        if are_names and all(len(set(row)) == len(row) for row in rows):
            return structs.replace(series, distinct=True)
        is_told = self._evidence.says("sorted") or self._evidence.says("distinct")
        return self._with_traits(series, rows) if is_told or not depth else series

    def _with_traits(self, series: d.Series, rows: list[list[Value]]) -> d.Series:
        """Sorted and distinct, as a whole or by one field, each only on enough evidence."""
        long = [row for row in rows if len(row) > 1]
        fields = (
            range(len(series.item.fields))
            if isinstance(series.item, d.Record) and series.item.kind != "dict"
            else ()
        )
        for by in (None, *fields) if long else ():
            keys = [
                [order(part if by is None else parts(part)[by]) for part in row] for row in long
            ]
            ordered = self._order_of(keys, long, 1 + len(fields))
            is_strict = bool(ordered) and self._evidence.says("strict")
            is_distinct = all(a != b for row in keys for a, b in pairwise(sorted(row))) and (
                is_strict or self._is_distinct(long, by, series)
            )
            if ordered or (
                is_distinct and (by is not None or not self._distinct_field(long, series, fields))
            ):
                return structs.replace(series, ordered=ordered, distinct=is_distinct, by=by)
        return series

    def _distinct_field(
        self, rows: list[list[Value]], series: d.Series, fields: range | tuple[()]
    ) -> bool:
        return any(
            self._is_distinct(rows, by, series)
            and all(len({repr(parts(p)[by]) for p in row}) == len(row) for row in rows)
            for by in fields
        )

    def _order_of(self, keys: list[list[Value]], rows: list[list[Value]], ways: int) -> str:
        """`ways` is how many keys are being tried, any of which could be in order by chance."""
        # 1, 2, 3 is what anyone writes first, and says nothing about order.
        telling = [
            row
            for row in rows
            if not all(type(a) is type(b) is int and b - a == 1 for a, b in pairwise(row))
        ]
        is_unlikely = (
            len(telling) > 1 + self._evidence.ignores_order
            and math.prod(1 / math.factorial(len(row)) for row in telling) * ways < _BY_CHANCE
        )
        if self._evidence.rearranges or not (is_unlikely or self._evidence.says("sorted")):
            return ""
        if all(row == sorted(row) for row in keys):
            return "sorted"
        return "descending" if all(row == sorted(row, reverse=True) for row in keys) else ""

    def _is_distinct(self, rows: list[list[Value]], by: int | None, series: d.Series) -> bool:
        evidence = self._evidence
        if (
            by is not None
            and isinstance(series.item, d.Record)
            and not isinstance(series.item.fields[by], d.Whole | d.Real)
        ):
            return False
        if evidence.says("distinct"):
            return True
        handles_repeats = evidence.uses & {"set", "count", "Counter", "fromkeys"} or (
            evidence.rearranges and by is None
        )
        if len(rows) > 1 and evidence.is_keyed_by_items:
            return True
        is_enough = len(rows) >= _DISTINCT_EXAMPLES and sum(map(len, rows)) >= _DISTINCT_ITEMS
        return is_enough and not handles_repeats and not evidence.ignores_repeats


def _family_in(domain: d.Domain) -> object:
    match domain:
        case d.Whole() | d.Real():
            return "number"
        case d.Text():
            return "bytes" if domain.as_bytes else "str"
        case d.Series() | d.Record():
            return domain.kind
        case d.Exactly() if isinstance(domain.value, bool) or domain.value is None:
            return family_of(domain.value)
    return "dict" if isinstance(domain, d.Mapping) else domain
