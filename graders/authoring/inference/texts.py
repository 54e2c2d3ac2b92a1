"""The domain of a text: a choice among a few, a format, or an alphabet and a shape."""

import re
import string
from contextlib import suppress
from datetime import datetime

from graders.authoring.inference.evidence import Evidence
from graders.values import domains as d

_DATES = ("%d/%m/%Y", "%Y-%m-%d", "%d-%m-%Y", "%d.%m.%Y", "%m/%d/%Y", "%Y/%m/%d")
_RUN = re.compile(r"\d+|[^\W\d_]+|.", re.DOTALL)
_ABOUT_LETTERS = {
    "ord",
    "chr",
    "isalpha",
    "ascii_lowercase",
    "ascii_uppercase",
    "ascii_letters",
    "isLetter",
}
_ABOUT_CASE = {
    "lower",
    "upper",
    "isupper",
    "islower",
    "casefold",
    "toLowerCase",
    "toUpperCase",
    "equalsIgnoreCase",
}
_MAX_CHOICES = 12


def guess(
    values: list[str], evidence: Evidence, *, is_item: bool, kin: list[list[str]]
) -> d.Domain:
    """`kin` are the texts found at each place inside the other arguments."""
    distinct = list(dict.fromkeys(values))
    if choices := _choices(values, evidence, is_item, kin):
        return d.either([d.Exactly(choice) for choice in dict.fromkeys(choices)])
    if not distinct:
        return d.Text(low=0 if evidence.allows_empty else 1, alphabet=_alphabet("", evidence))
    is_validator = evidence.is_predicate and len(evidence.routine.parameters) == 1
    if not is_validator and (
        known := _roman(distinct) or _date(distinct) or _format(distinct, evidence)
    ):
        return known
    lengths = [len(value) for value in distinct]
    low = 0 if 0 in lengths or (not is_item and evidence.allows_empty) else 1
    high = max(max(lengths) + 2, 4 if is_item else 8)
    high = max(
        [
            high,
            *(
                c.constant + 2
                for c in evidence.comparisons("length")
                if type(c.constant) is int and c.constant < 100
            ),
        ]
    )
    is_code = len(distinct) > 1 and not any(value.replace(" ", "").isalpha() for value in distinct)
    is_cut = lengths[0] in evidence.constants and (len(distinct) > 2 or "len" not in evidence.uses)
    is_fixed = len(set(lengths)) == 1 and (
        lengths[0] == 1 or (lengths[0] > 2 and is_cut) or (lengths[0] > 4 and is_code)
    )
    if is_fixed and not evidence.comparisons("length"):
        low = high = lengths[0]
    alphabet = _alphabet("".join(distinct), evidence)
    # A solution that refuses a wrong length is there to be given texts of any shape.
    is_judge = evidence.is_predicate or any(
        c.role == "raise" for c in evidence.comparisons("length")
    )
    like = () if is_judge else _shapes(distinct, alphabet)
    return d.Text(low=low, high=high, alphabet=alphabet, like=like)


def _choices(
    values: list[str], evidence: Evidence, is_item: bool, kin: list[list[str]]
) -> list[str]:
    compared = evidence.comparisons("item" if is_item else "value")
    known = [c.constant for c in compared if c.operator == "=="]
    known += [n for c in compared if isinstance(c.constant, list | tuple | set) for n in c.constant]
    known = [text for text in known if isinstance(text, str) and text]
    is_whole = is_item or not evidence.is_opened
    if known and is_whole and (not values or set(known) & set(values)):
        return values + known
    if values and all(value in evidence.constants for value in values) and is_whole:
        return values
    related = [text for texts in kin if set(texts) & set(values) for text in texts]
    if related and len(set(related)) <= 2 * _MAX_CHOICES:
        return values + related
    is_repeated = 1 < len(set(values)) <= min(len(values) * 2 / 3, _MAX_CHOICES)
    is_file = (
        all(re.fullmatch(r"[\w/-]+\.\w+", value) for value in values) and "open" in evidence.uses
    )
    return values if is_file or (is_repeated and is_item) else []


def _roman(values: list[str]) -> d.Domain | None:
    roman = d.Roman()
    return (
        roman
        if len(set("".join(values))) > 1 and all(roman.holds(v, roman) for v in values)
        else None
    )


def _date(values: list[str]) -> d.Domain | None:
    for template in _DATES:
        with suppress(ValueError):
            years = [datetime.strptime(value, template).year for value in values]
            domain = d.Date(template, min(years), max(years))
            if all(domain.holds(value, domain) for value in values):
                return domain
    return None


def _format(values: list[str], evidence: Evidence) -> d.Domain | None:
    """Where every example has the same separators, around numbers or words."""
    rows = [_RUN.findall(value) for value in values]
    shapes = {
        tuple("9" if run.isdecimal() else "a" if run.isalpha() else run for run in row)
        for row in rows
    }
    shape = shapes.pop()
    has_separator = any(kind not in ("a", " ") for kind in shape) and len(shape) > 2
    if (
        shapes
        or not has_separator
        or {"{", "}"} & {*shape}
        or (len(values) < 2 and "9" not in shape)
    ):
        return None
    if len(values) < 2 and len(shape) > 5 and len({*shape}) > 2:
        return None
    template, fields = "", list[d.Domain]()
    for kind, runs in zip(shape, zip(*rows, strict=True), strict=True):
        if kind == "9" and max(map(len, runs)) < 18:
            numbers, width = [*map(int, runs)], len(runs[0])
            is_padded = all(len(run) == width for run in runs) and 1 < width < 10
            template += (
                f"{{:0{width}}}" if is_padded and any(run[0] == "0" for run in runs) else "{}"
            )
            least = (
                10 ** (width - 1)
                if is_padded and not template.endswith(f"{width}}}")
                else min(*numbers, 1)
            )
            # Where some of them are refused, the solution's own limits must be reached.
            limits = [
                c + 1
                for c in evidence.constants
                if evidence.raises and type(c) is int and c < 10**width - 1
            ]
            fields.append(
                d.Whole(
                    0 if limits else least, max(*numbers, *limits, least + 8 if least > 1 else 9)
                )
            )
        elif kind == "a" and len(set(runs)) > 1:
            template += "{}"
            letters = _alphabet("".join(runs), evidence)
            fields.append(
                d.Text(
                    low=1,
                    high=max(map(len, runs)),
                    alphabet=letters,
                    like=_shapes([*runs], letters),
                )
            )
        else:
            template += runs[0]
    domain = d.Format(template, tuple(fields))
    is_even = all(len(run) == 2 for row in rows for run in row[2::2])
    dial = re.sub(r"(?<=[:h])\{\}", "{:02}", template) if is_even else template
    clock = d.Format(dial, (d.Whole(0, 23), d.Whole(0, 59), d.Whole(0, 59))[: len(fields)])
    if (
        not evidence.raises
        and re.fullmatch(r"\{(:02)?\}([:h]\{:02\}){1,2}", dial)
        and all(clock.holds(v, clock) for v in values)
    ):
        return clock
    return domain if fields and all(domain.holds(value, domain) for value in values) else None


def _alphabet(seen: str, evidence: Evidence) -> str:
    """A whole kind of character is allowed once the examples show enough of it."""
    letters = set(seen or string.ascii_lowercase)
    kinds = {d.kind_of(letter) for letter in letters if letter.isascii()}
    is_any_case = evidence.says("case") and not evidence.says("one-case")
    if is_any_case and evidence.uses & _ABOUT_CASE and kinds & {"a", "A"}:
        letters |= {letter.swapcase() for letter in letters if letter.isascii()}
        kinds |= {"a", "A"}
    tested = [c.constant for c in evidence.comparisons("item") if isinstance(c.constant, str)]
    letters |= {c for c in "".join(tested) if c.isascii() and (not seen or d.kind_of(c) in kinds)}
    alphabetic = {letter.lower() for letter in letters if letter.isascii() and letter.isalpha()}
    is_wide = bool(evidence.uses & _ABOUT_LETTERS) or len(alphabetic) == len(letters) == 1
    is_wide |= len(alphabetic) > 5 and not alphabetic <= set("abcdef")
    wholes = [
        whole
        for kind, whole in (("a", string.ascii_lowercase), ("A", string.ascii_uppercase))
        if kind in kinds and is_wide
    ]
    digits = letters & {*string.digits}
    is_told = (
        evidence.says("digits") if alphabetic else digits - {*"01"} and evidence.says("decimal")
    )
    if len(digits) > 3 or is_told:
        # In a list of numbers such as `1-3,7`, a zero would be a number, or come first in one.
        has_numbers = "int" in evidence.uses and letters > digits and not alphabetic
        wholes.append(string.digits[1:] if has_numbers and "0" not in digits else string.digits)
    rest = letters - {*"".join(wholes)}
    return "".join(wholes) + "".join(
        sorted(rest, key=lambda c: (c == "-", not c.isalpha(), c.isupper(), c))
    )


def _shapes(values: list[str], alphabet: str) -> tuple[str, ...]:
    """As few as hold every succession. None are needed where all the characters are of a kind."""
    kinds = {d.kind_of(letter) for letter in alphabet}
    if len(kinds) < 2 or not kinds & {"a", "A", "9"}:
        return ()
    shapes, known = [], {("a", "a")}
    added = sorted(kinds - {d.kind_of(letter) for value in values for letter in value})
    swapped = (
        [value.swapcase() for value in values] + [value.title() for value in values]
        if {"a", "A"}.intersection(added)
        else []
    )
    swapped += [f"{value[:1]}1{value[1:]}12" for value in values if "9" in added]
    for value in sorted([*values, *swapped], key=lambda text: -len(d.successions(text))):
        if value and not d.successions(value) <= known:
            known |= d.successions(value)
            shapes.append(
                re.sub(r"(.)\1+", r"\1\1", "".join(map(d.kind_of, value))).replace("aa", "a")
            )
    return tuple(shapes)
