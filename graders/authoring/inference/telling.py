"""Says in plain words what a spec assumes."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from graders.course.calls import Arguments, Class, Function, listed
from graders.results import Phrase, say
from graders.values import domains as d
from graders.values import notation, showing


def joined(phrases: Sequence[Phrase], separator: str) -> Phrase:
    template = separator.join(f"{{{index}}}" for index in range(len(phrases)))
    return Phrase(
        "text", {str(index): phrase for index, phrase in enumerate(phrases)}, {"en": template}
    )


def describe(domain: d.Domain) -> Phrase:
    match domain:
        case d.Whole():
            return say("domain.whole", low=domain.low, high=domain.high)
        case d.Real():
            return say("domain.real", low=domain.low, high=domain.high)
        case d.Either() if all(isinstance(option, d.Exactly) for option in domain.options):
            return say("domain.one-of", values=notation.write(domain).replace(" | ", ", "))
        case d.Either():
            one, *others = domain.options
            rest = describe(d.either(others))
            if (
                isinstance(one, d.Series)
                and len(others) == 1
                and getattr(others[0], "item", None) == one.item
            ):
                rest = say("domain.likewise", kind=say(f"domain.{others[0].kind}"))  # type: ignore[attr-defined]
            return say("domain.or", first=describe(one), second=rest)
        case d.Text():
            alphabet = notation.write(d.Text(alphabet=domain.alphabet)).partition(" of ")[2]
            text = say("domain.text", low=domain.low, high=domain.high, alphabet=alphabet)
            text = (
                say("domain.character", alphabet=alphabet)
                if domain.low == domain.high == 1
                else text
            )
            return say("domain.shaped", text=text) if domain.like else text
        case d.Format():
            fields = joined([*map(describe, domain.fields)], " ; ")
            return say("domain.fields", template=domain.template, fields=fields)
        case d.Date():
            return say("domain.format", template=domain.template)
        case d.Roman():
            return say("domain.roman")
        case d.Series():
            traits = (domain.ordered, "distinct" * domain.distinct, domain.grid)
            words = [say(f"domain.{trait}") for trait in traits if trait]
            words += [] if domain.by is None else [say("domain.by", field=domain.by + 1)]
            size = say("domain.size", low=domain.low, high=domain.high)
            kind = say(f"domain.{domain.kind}")
            return say(
                "domain.series",
                kind=kind,
                traits=joined([size, *words], ", "),
                item=describe(domain.item),
            )
        case d.Mapping() if domain.links:
            return say(
                f"domain.{domain.links}", low=domain.low, high=domain.high, key=describe(domain.key)
            )
        case d.Mapping():
            size = say("domain.size", low=domain.low, high=domain.high)
            return say(
                "domain.mapping",
                traits=size,
                key=describe(domain.key),
                value=describe(domain.value),
            )
        case d.Record(rise=d.Rise(first, second, is_strict)):
            return say(
                "domain.below" if is_strict else "domain.not-above",
                record=describe(structs.replace(domain, rise=None)),
                first=first + 1,
                second=second + 1,
            )
        case d.Record():
            name = "" if domain.kind in ("tuple", "list", "dict") else domain.kind
            return say(
                "domain.record", name=name, fields=joined([*map(describe, domain.fields)], " ; ")
            )
        case d.Tree():
            return say(
                "domain.search-tree" if domain.is_ordered else "domain.tree",
                tree=describe(domain.tree),
            )
        case d.Exactly():
            return say("domain.exactly", value=showing.show(domain.value))
    return say("domain.itself")


def about_arguments(arguments: Arguments, prefix: str = "") -> Iterator[Phrase]:
    for name, text in arguments.items() if isinstance(arguments, dict) else ():
        domain = say("domain.another") if text == "self" else describe(notation.read(text))
        yield say("told.argument", name=prefix + name, domain=domain)


def about(name: str, spec: Function | Class, examples: int) -> Iterator[Phrase]:
    is_bare = isinstance(spec, Function) and not spec.arguments
    yield say("told.bare-subject" if is_bare else "told.subject", name=name, examples=examples)
    yield from about_arguments(spec.arguments)
    if isinstance(spec, Class):
        yield say("told.members", names=", ".join(spec.members))
        for member, arguments in spec.methods.items():
            yield from about_arguments(arguments, f"{member}, ")
    yield from (say("told.assume", text=text) for text in listed(spec.assume))
    if spec.unsure:
        yield say("told.unsure", text=spec.unsure)
    if spec.raises:
        yield say("told.raises", names=", ".join(listed(spec.raises)))
    if isinstance(spec, Function) and spec.attributes:
        yield say("told.attributes", names=", ".join(spec.attributes))
    if spec.tolerance:
        yield say("told.tolerance", tolerance=f"{spec.tolerance:g}")
    switches = ("in_place", "unchanged", "prints", "any_order", "any_inner_order", "skip_ties")
    yield from (
        say(f"told.{key.replace('_', '-')}") for key in switches if getattr(spec, key, None)
    )
