"""How a value departs from the domain of the examples, and the domains that depart in one way.

A trait is a place and a name, such as `marks[]: negative` for a negative item of `marks`.
"""

import re
import string
from collections.abc import Iterator
from itertools import pairwise

from msgspec import structs

from graders.values import Made, Value, kind_name, parts
from graders.values import domains as d
from graders.values.equality import order
from graders.values.formats import NUMBER, Field, Format, places_of
from graders.values.options import option_for

_CHARACTERS = {
    "letters": string.ascii_lowercase,
    "capitals": string.ascii_uppercase,
    "digits": string.digits,
    "spaces": " ",
    "signs": ".,!?-'_;:()",
}
"""Accents are tried only where an example or the solution has one: few statements rule on them."""
_MISSPELT = ("form", "text", "decimal", "case", "layout")
_LOOSE_SPACES = re.compile(r"^ | $|  ")
_FAR = 5
"""A number is far larger past so many times the end of its domain, and a length past half that."""
_LONGEST = 120
_LARGEST = 100_000
"""Beyond this, a right answer that builds a range or a factorial would keep everybody waiting."""


def traits_of(value: Value, domain: d.Domain, place: str) -> set[str]:
    found = set(_Reader(domain, place).traits(value, domain, place))
    if isinstance(domain, d.Tree):
        keys = [*map(order, domain.labels(value))]
        found |= {f"{place}: {name}" for name in _of_order(keys, True, domain.is_ordered)}
    return found


def is_about_spelling(trait: str) -> bool:
    return trait.rpartition(": ")[2] in (*_CHARACTERS, "accents", "characters", *_MISSPELT)


class _Reader:
    def __init__(self, whole: d.Domain, root: str) -> None:
        self._whole, self._root = whole, root

    def traits(self, value: Value, domain: d.Domain, place: str) -> Iterator[str]:
        option = option_for(value, domain, self._whole)
        if option is None:
            yield f"{place}: type {kind_name(value)}"
            return
        # All the nodes of a tree are one place, or each depth would be asked about on its own.
        if any(isinstance(inner, d.Itself) for inner in (domain, *_options(domain))):
            place = self._root if parts(value) else place
        yield from (f"{place}: {name}" for name in _own_traits(value, option, self._whole))
        for part, inner, step in _contents(value, option):
            yield from self.traits(part, inner, place + step)


def _options(domain: d.Domain) -> tuple[d.Domain, ...]:
    return domain.options if isinstance(domain, d.Either) else ()


def _contents(value: Value, domain: d.Domain) -> Iterator[tuple[Value, d.Domain, str]]:
    """Each part, with its domain and the way to it."""
    match domain, value:
        case d.Series(), _:
            yield from ((item, domain.item, "[]") for item in parts(value))
        case d.Mapping(), dict():
            yield from ((key, domain.key, ".keys()") for key in value)
            yield from ((item, domain.value, "[]") for item in value.values())
        case d.Record(), dict():
            fields = zip(domain.keys, domain.fields, strict=True)
            yield from ((value[key], field, f"[{key!r}]") for key, field in fields if key in value)
        case d.Record(), _:
            yield from _fields(parts(value), domain.fields)
        case Format(), str():
            held = _fields(domain.read(value) or [], domain.parts)
            yield from ((v, part, way) for v, part, way in held if option_for(v, part, part))
        case d.Built(), Made():
            yield Made(value.name, value.arguments), domain.start, ""
            actions = d.Either(domain.actions)
            yield from ((action, actions, f".{action.name.rstrip('=')}") for action in value.then)


def _fields(
    values: list[Value], fields: tuple[d.Domain, ...]
) -> Iterator[tuple[Value, d.Domain, str]]:
    for at, (value, field) in enumerate(zip(values, fields, strict=False)):
        yield value, field, f"[{at}]"


def _own_traits(value: Value, domain: d.Domain, whole: d.Domain) -> Iterator[str]:
    if isinstance(domain, d.Linked) and not domain.keeps_links(value):
        yield "links"
    match domain, value:
        case d.Exactly(), _ if value != domain.value:
            yield "other"
        case d.Whole() | d.Real(), int() | float():
            yield from _of_number(value, domain)
        case d.Text(), str():
            yield from _of_text(value, domain)
        case Format(), str():
            yield from _of_format(value, domain)
        case d.Series(), _:
            yield from _of_series(parts(value), domain)
        case d.Mapping(), dict():
            yield from _of_length(len(value), domain)
        case d.Record(), _ if len(domain.fields) != len(
            value if isinstance(value, dict) else parts(value)
        ):
            yield "length" if parts(value) else "empty"
        case d.Record(), dict() if value.keys() != set(domain.keys):
            yield "form"
        case d.Built(), Made() if domain.methods:
            yield from _of_length(sum(not a.name.endswith("=") for a in value.then), domain)


def _of_number(number: float, domain: d.Whole | d.Real) -> Iterator[str]:
    if number == 0 and domain.low > 0:
        yield "zero"
    if number < 0 <= domain.low:
        yield "negative"
    if abs(number) > max(_FAR * domain.high, 100):
        yield "large"


def _of_length(length: int, domain: d.Sized) -> Iterator[str]:
    if not length:
        yield from ["empty"] if domain.low else []
    elif domain.low == domain.high != length:
        yield "length"
    elif length > _FAR * domain.high / 2:
        yield "long"


def _of_text(text: str, domain: d.Text) -> Iterator[str]:
    yield from _of_length(len(text), domain)
    for character in set(text).difference(domain.alphabet):
        yield _kind_of_character(character) if _has_a_class(domain) else "characters"
    is_tidy = " " in domain.alphabet and not any(map(_LOOSE_SPACES.search, domain.like))
    if is_tidy and _LOOSE_SPACES.search(text):
        yield "loose-spaces"


def _of_format(text: str, form: Format) -> Iterator[str]:
    """How it is written. The values of its fields have traits of their own."""
    if (texts := form.cut(text)) is None:
        yield from _damage(text, form) or {"form"}
        return
    if form.is_recased(text):
        yield "case"
    for field, own in zip(form.fields, texts, strict=True):
        if isinstance(field.item, d.Whole):
            yield from (name for item in field.items(own) for name in _of_digits(item, field))
        elif field.keeps_zeros and places_of(own) != field.places:
            yield "form"
        elif isinstance(field.domain, d.Text) and _is_only_rearranged(own, field.domain):
            yield "layout"


def _damage(text: str, form: Format) -> set[str]:
    """The items that their fields cannot read."""
    found = set()
    for field, own in zip(form.fields, form.cut(text, is_lax=True) or (), strict=False):
        for item in field.items(own):
            if re.fullmatch(field.pattern, item, re.IGNORECASE):
                continue
            if field.numbers:
                found.add("text" if item.isalpha() else "form")
            else:
                is_one = item.isalnum() or re.fullmatch(rf"{NUMBER}|\S", item)
                found.add("other" if is_one else "form")
    return found


def _of_digits(text: str, field: Field) -> Iterator[str]:
    """A number may keep its length, padded or not."""
    low = field.numbers.low if field.numbers and field.item is field.domain else 0
    length = field.width or (len(str(low)) if low > 1 else 0)
    if not text.removeprefix("-").isdecimal():
        yield "decimal"
    elif length and text.isdecimal() and len(text) != length:
        yield "large" if len(text) > length else "form" if field.width else "small"
    elif text.isdecimal() and text != field.write(int(text)):
        yield "form"


def _is_only_rearranged(text: str, domain: d.Text) -> bool:
    is_new = bool(domain.like) and not d.successions(text) <= domain.allowed
    return is_new and not any(_of_text(text, domain))


def _has_a_class(domain: d.Text) -> bool:
    """Otherwise it is made of a few symbols, and any other is as foreign as the next."""
    return any({*members} <= {*domain.alphabet} for members in _CHARACTERS.values() if members[1:])


def _kind_of_character(character: str) -> str:
    kinds = (name for name, members in _CHARACTERS.items() if character in members)
    return next(kinds, "accents" if character.isalpha() else "signs")


def _of_series(items: list[Value], domain: d.Series) -> Iterator[str]:
    yield from _of_length(len(items), domain)
    if domain.distinct or domain.ordered:
        keys = [domain.key(item) for item in items]
        keys = keys[::-1] if domain.ordered == "descending" else keys
        yield from _of_order(keys, domain.distinct, bool(domain.ordered))
    widths = {d.width(row) for row in items} if domain.grid else set()
    if len(widths) > 1:
        yield "ragged"
    elif domain.grid == "square" and widths - {len(items), 0}:
        yield "oblong"


def _of_order(keys: list[tuple[object, ...]], is_distinct: bool, is_sorted: bool) -> Iterator[str]:
    rising = sorted(keys)
    if is_distinct and any(a == b for a, b in pairwise(rising)):
        yield "repeats"
    if is_sorted and keys != rising:
        yield "unsorted"


def widenings(domain: d.Domain, any_type: bool = False) -> Iterator[d.Domain]:
    """Each lets in one trait. With `any_type`, for a solution that tests types, odd ones too."""
    yield from _own_widenings(domain)
    is_scalar = isinstance(domain, d.Whole | d.Real | d.Text)
    if any_type and (is_scalar or isinstance(domain, d.Series)):
        # No boolean: Python counts it as a number, and few statements say whether they do.
        odd = (d.Text(low=1, high=2), d.Whole(1, 9), d.Real(1, 9), d.Exactly(None))
        yield from (d.Either((domain, other)) for other in odd if type(other) is not type(domain))
    for index, child in enumerate(d.children(domain)):
        is_call = isinstance(domain, d.Built)
        wider = (w for w in widenings(child, any_type) if not is_call or _is_same_call(w, child))
        yield from (d.with_child(domain, index, one) for one in wider)


def _is_same_call(one: d.Domain, other: d.Domain) -> bool:
    return isinstance(one, d.Record) and len(one.fields) == len(d.children(other))


def _own_widenings(domain: d.Domain) -> Iterator[d.Domain]:
    if isinstance(domain, d.Linked) and domain.links:
        yield from (structs.replace(domain, links=way) for way in ("directed", ""))
    match domain:
        case d.Whole() | d.Real():
            yield from _wider_numbers(domain)
        case d.Text():
            yield from _other_lengths(domain)
            yield from _wider_texts(domain)
        case d.Series():
            yield from _other_lengths(domain)
            yield from _wider_series(domain)
        case d.Mapping():
            yield from _other_lengths(domain)
        case d.Built() if domain.methods:
            yield from _other_lengths(domain)
        case d.Tree():
            yield d.Tree(domain.tree, is_ordered=False) if domain.is_ordered else domain.tree
        case d.Either() if all(isinstance(option, d.Exactly) for option in domain.options):
            yield from _other_choices(domain)
        case d.Exactly(value=str()):
            yield from _other_choices(d.Either((domain,)))


def _wider_numbers(domain: d.Whole | d.Real) -> Iterator[d.Domain]:
    if domain.low > 0:
        yield d.Either((domain, structs.replace(domain, low=0, high=0)))
    if domain.low >= 0:
        yield d.Either((domain, structs.replace(domain, low=-domain.high, high=-1)))
    if domain.high < _LARGEST:
        yield structs.replace(domain, high=min(1000 * domain.high, _LARGEST))


def _other_lengths(domain: d.Sized) -> Iterator[d.Domain]:
    if domain.low:
        yield d.Either((domain, structs.replace(domain, low=0, high=0)))
    if domain.low == domain.high:
        yield structs.replace(domain, low=1, high=domain.high + 3)
    elif not getattr(domain, "grid", ""):
        yield structs.replace(domain, low=domain.high, high=min(4 * domain.high, _LONGEST))


def _wider_texts(domain: d.Text) -> Iterator[d.Domain]:
    yield from [structs.replace(domain, like=())] if domain.like else []
    for members in _CHARACTERS.values():
        if new := "".join(c for c in members if c not in domain.alphabet):
            yield structs.replace(domain, alphabet=domain.alphabet + new, like=())


def _wider_series(domain: d.Series) -> Iterator[d.Domain]:
    if domain.distinct:
        yield structs.replace(domain, distinct=False)
    if domain.ordered:
        yield structs.replace(domain, ordered="")
    if domain.grid == "square":
        yield structs.replace(domain, grid="rectangular")
    if domain.grid:
        yield structs.replace(domain, grid="")


def _other_choices(domain: d.Either) -> Iterator[d.Domain]:
    kinds = {type(option.value) for option in domain.options if isinstance(option, d.Exactly)}
    if str in kinds:
        yield d.Either((*domain.options, d.Text(low=0, high=4, alphabet=string.ascii_letters)))
    if int in kinds:
        yield d.Either((*domain.options, d.Whole(-3, 9)))
