"""A domain as a spec would write it, which `notation` reads back."""

from typing import Any

from msgspec import structs

from graders.values import Source
from graders.values import domains as d
from graders.values.formats import Format
from graders.values.notation import CLASSES
from graders.values.reprs import source


def write(domain: d.Domain) -> str:
    match domain:
        case d.Whole() | d.Real():
            return f"{'int' if isinstance(domain, d.Whole) else 'float'} {_range(domain)}"
        case d.Exactly(value=Source(text=text)):
            return f"`{text}`"
        case d.Exactly():
            return source(domain.value)
        case d.Either():
            return " | ".join(map(write, domain.options)).replace("False | True", "bool")
        case d.Text():
            return _write_text(domain)
        case Format():
            return f"format[{domain.template!r}, {_listed(domain.parts)}]"
        case d.Date():
            return f"date[{domain.template!r}] {_range(domain)}"
        case d.Series():
            return _write_series(domain)
        case d.Mapping():
            return f"dict[{_listed((domain.key, domain.value))}] {_range(domain)} {domain.links}".strip()
        case d.Record():
            return _write_record(domain)
        case d.Built():
            times = f" {_range(domain)}" if domain.methods else ""
            return f"{write(domain.start)} then [{_listed(domain.actions)}]{times} {domain.links}".strip()
        case d.Shared():
            return f"shared[{domain.kind}]"
        case d.Itself():
            return domain.kind or "self"
        case d.Tree():
            return f"({write(domain.tree)}) {'sorted' if domain.is_ordered else 'distinct'}"
    return "roman"


def _write_text(domain: d.Text) -> str:
    alphabet = domain.alphabet
    for short, letters in CLASSES.items():
        alphabet = alphabet.replace(letters, short)
    like = f" like {' '.join(map(repr, domain.like))}" if domain.like else ""
    return f"{'bytes' if domain.as_bytes else 'str'} {_range(domain)} of {alphabet!r}{like}"


def _write_series(domain: d.Series) -> str:
    traits = [domain.grid, domain.ordered, "distinct" * domain.distinct, domain.links]
    traits += [] if domain.by is None else [f"by {domain.by}"]
    item = write(domain.item) + (", ..." if domain.kind == "tuple" else "")
    return " ".join(filter(None, [f"{domain.kind}[{item}]", _range(domain), *traits]))


def _write_record(domain: d.Record) -> str:
    match domain:
        case d.Record(rise=d.Rise(first, second, is_strict)):
            plain = write(structs.replace(domain, rise=None))
            return f"{plain} where {first} {'<' if is_strict else '<='} {second}"
        case d.Record(kind="dict"):
            pairs = zip(domain.keys, domain.fields, strict=True)
            return f"{{{', '.join(f'{source(key)}: {write(field)}' for key, field in pairs)}}}"
        case d.Record(kind="list"):
            return f"[{_listed(domain.fields)}]"
        case d.Record(kind="tuple"):
            return f"tuple[{_listed(domain.fields)}]"
        case d.Record() if domain.kind.endswith("="):
            return f"{domain.kind[:-1]} = {_listed(domain.fields)}"
    return f"{domain.kind}({_listed(domain.fields)})"


def _range(domain: Any) -> str:
    return "..".join(repr(int(n) if n == int(n) else n) for n in (domain.low, domain.high))


def _listed(domains: tuple[d.Domain, ...]) -> str:
    return ", ".join(map(write, domains))
