"""A domain in plain words."""

from msgspec import structs

from graders.results import Phrase, joined, say
from graders.values import Source, notation_writer, reprs
from graders.values import domains as d
from graders.values.formats import Format


def describe(domain: d.Domain) -> Phrase:
    if isinstance(domain, d.Series | d.Built) and domain.links:
        return say("domain.as-a-graph", form=describe(structs.replace(domain, links="")))
    match domain:
        case d.Either():
            return _either(domain)
        case d.Series():
            return _series(domain)
        case d.Mapping() if domain.links:
            key = describe(domain.key)
            return say(f"domain.{domain.links}", low=domain.low, high=domain.high, key=key)
        case d.Mapping():
            key, value = describe(domain.key), describe(domain.value)
            return say("domain.mapping", traits=_size(domain), key=key, value=value)
        case d.Record():
            return _record(domain)
        case d.Built():
            actions = joined([*map(describe, domain.actions)], ", ")
            return say("domain.built", start=describe(domain.start), actions=actions)
        case d.Tree():
            kind = "search-tree" if domain.is_ordered else "tree"
            kind = (
                ("rising-chain" if domain.is_ordered else "chain") if domain.branches == 1 else kind
            )
            return say(f"domain.{kind}", tree=describe(domain.tree))
        case d.Itself() | d.Shared():
            return say("domain.itself")
    return _scalar(domain)


def _scalar(domain: d.Domain) -> Phrase:
    match domain:
        case d.Whole():
            return say("domain.whole", low=domain.low, high=domain.high)
        case d.Real():
            return say("domain.real", low=domain.low, high=domain.high)
        case d.Text():
            alphabet = notation_writer.write(d.Text(alphabet=domain.alphabet)).partition(" of ")[2]
            key = "domain.character" if domain.low == domain.high == 1 else "domain.text"
            text = say(key, low=domain.low, high=domain.high, alphabet=alphabet)
            return say("domain.shaped", text=text) if domain.like else text
        case Format():
            fields = joined([*map(describe, domain.parts)], " ; ")
            return say("domain.fields", template=domain.template, fields=fields)
        case d.Date():
            return say("domain.format", template=domain.template)
        case d.Exactly(value=Source(text="self")):
            return say("domain.another")
        case d.Exactly():
            return say("domain.exactly", value=reprs.show(domain.value))
    return say("domain.roman")


def _either(domain: d.Either) -> Phrase:
    if all(isinstance(option, d.Exactly) for option in domain.options):
        return say("domain.one-of", values=notation_writer.write(domain).replace(" | ", ", "))
    first, *others = domain.options
    return say("domain.or", first=describe(first), second=describe(d.either(others)))


def _series(domain: d.Series) -> Phrase:
    traits = (domain.ordered, "distinct" * domain.distinct, domain.grid)
    words = [_size(domain), *(say(f"domain.{trait}") for trait in traits if trait)]
    words += [] if domain.by is None else [say("domain.by", field=domain.by + 1)]
    kind, item = say(f"domain.{domain.kind}"), describe(domain.item)
    return say("domain.series", kind=kind, traits=joined(words, ", "), item=item)


def _size(domain: d.Sized) -> Phrase:
    key = "domain.exact-size" if domain.low == domain.high else "domain.size"
    return say(key, low=domain.low, high=domain.high)


def _record(domain: d.Record) -> Phrase:
    name = "" if domain.kind in ("tuple", "list", "dict") else domain.kind
    record = say("domain.record", name=name, fields=joined([*map(describe, domain.fields)], " ; "))
    if not (rise := domain.rise):
        return record
    key = "domain.below" if rise.is_strict else "domain.not-above"
    return say(key, record=record, first=rise.first + 1, second=rise.second + 1)
