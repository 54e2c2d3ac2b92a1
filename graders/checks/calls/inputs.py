"""The calls that a function is given: from the domains that a spec writes, or like its examples."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, islice, permutations, product

from graders.checks.calls.assumptions import satisfies
from graders.checks.calls.parameters import UNSEEN, bind, defaults_of
from graders.course.calls import Arguments
from graders.languages.routines import Parameter
from graders.values import (
    Made,
    Source,
    Value,
    enumeration,
    everything_in,
    graphs,
    mapped,
    neighbours,
    notation,
    parts,
    rebuilt,
    reprs,
)
from graders.values import domains as d
from graders.values.back_links import are_kept, back_links_in, relinked
from graders.values.formats import Format
from graders.values.generator import Generator
from graders.values.likeness import domain_like, narrowed
from graders.values.steps import DRAWS, TYPED
from graders.values.traits import traits_of, widenings
from graders.values.trees import holds_itself

Shape = tuple[tuple[str, bool], ...]
"""The parameters that a call gives, each with whether it is named."""
Domains = Mapping[str, d.Domain]

MAX_SWEPT = 10_000
_LONGEST_MODEL, _FEW_ROWS = 100, 8
_PILES = (3, 5, 8, 10, 12, 15)
_CHARACTERS_PER_CALL = 50
_DRAWS = d.Series(kind="list", item=d.Real(0, 0.999), low=6, high=6)


class Inputs:
    def __init__(
        self,
        name: str,
        parameters: Sequence[Parameter],
        arguments: Arguments,
        models: Sequence[Made] = (),
        *,
        assumptions: Sequence[str] = (),
        constants: Sequence[Value] | None = None,
        draws: bool = False,
        allows: Callable[[dict[str, Value]], bool] = lambda _: True,
    ) -> None:
        """`models` are the examples. Given the solution's `constants`, it learns from them."""
        self.name, self.models, self.assumptions = name, [*map(_abridged, models)], assumptions
        self.parameters, self._allows = parameters, allows
        self._defaults, self._back_links = defaults_of(parameters), back_links_in(models)
        self._constants = constants or ()
        names = [parameter.name for parameter in parameters]
        texts = (
            arguments if isinstance(arguments, dict) else dict(zip(names, arguments, strict=False))
        )
        self._written = {name: notation.read(texts[name]) for name in names if name in texts}
        self.learnt = self._learnt(constants)
        """The domains that no person wrote."""
        known = self._written | self.learnt | ({DRAWS: _DRAWS} if draws else {})
        self.domains = {name: known[name] for name in (*names, *UNSEEN) if name in known}
        self.is_written = constants is None or (bool(self._written) and not self.learnt)
        self._shapes = self._all_shapes()
        self._traits: dict[str, tuple[str, ...]] = {}

    def _learnt(self, constants: Sequence[Value] | None) -> dict[str, d.Domain]:
        bound = [values for call in self.models if (values := bind(self.parameters, call))]
        learnt: dict[str, d.Domain] = {}
        if typed := [values[TYPED] for values in bound if TYPED in values]:
            learnt[TYPED] = _typed_like(typed, self._constants)
        for parameter in (p for p in self.parameters if p.name not in self._written):
            name, hint = parameter.name, notation.hinted(parameter.hint)
            seen = _values_seen(parameter, bound)
            if constants is None:
                self._written |= {name: hint} if hint and _is_required(parameter) else {}
            elif (domain := self._domain_like(parameter, hint, seen, constants)) is not None:
                learnt[name] = domain
        return learnt

    def _domain_like(
        self,
        parameter: Parameter,
        hint: d.Domain | None,
        seen: list[Value],
        constants: Sequence[Value],
    ) -> d.Domain | None:
        if any(parts(value) or not _is_empty(value) for value in seen):
            default = self._defaults.get(parameter.name)
            return domain_like(seen if default is None else [*seen, default], constants)
        if _is_required(parameter) and (hint or seen):
            return narrowed(hint) if hint else domain_like(seen, constants)
        return None

    def _all_shapes(self) -> list[Shape]:
        required = [p.name for p in self.parameters if p.default is None and p.name[0] != "*"]
        if not self.domains.keys() >= {*required}:
            return []
        shown = (self._shape_of(call) for call in self.models)
        shown = (shape for shape in shown if all(name in self.domains for name, _ in shape))
        named = {name for shape in shown for name, is_named in shape if is_named}
        given = [[*self.domains], required, *([*dict(self._shape_of(c))] for c in self.models)]
        usable = (names for names in given if self.domains.keys() >= {*names})
        return list(dict.fromkeys(self._shape(names, named) for names in usable))

    @property
    def can_generate(self) -> bool:
        return bool(self._shapes)

    def holds(self, call: Made) -> bool:
        """Whether it keeps to all that a person wrote."""
        values = bind(self.parameters, call)
        if values is None or self._shape_of(call) not in self._shapes:
            return False
        if not all(isinstance(x, int | float) and 0 <= x < 1 for x in parts(values.get(DRAWS))):
            return False
        if not are_kept(call, self._back_links):
            return False
        written = ((self._written[n], value) for n, value in values.items() if n in self._written)
        return all(domain.holds(value, domain) for domain, value in written) and self.meets(values)

    def meets(self, values: dict[str, Value]) -> bool:
        """Whether these arguments meet the spec's conditions, whatever their domains."""
        assumed = (satisfies(text, self._defaults | values) for text in self.assumptions)
        return all(assumed) and self._allows(values)

    def traits(self, call: Made, prefix: str = "") -> tuple[str, ...]:
        """What it has that no example has."""
        if (key := prefix + repr(call)) not in self._traits:
            self._traits[key] = self._traits_of(call, prefix)
        return self._traits[key]

    def _traits_of(self, call: Made, prefix: str) -> tuple[str, ...]:
        values = bind(self.parameters, call) or {}
        found = {
            trait
            for name, domain in self.learnt.items()
            if name in values
            for trait in traits_of(values[name], domain, prefix + name.lstrip("*"))
        }
        found |= {f"{prefix}{n}: empty" for n in self._never_empty if not parts(values.get(n, [0]))}
        for one, other in self._as_long:
            if {one, other} <= values.keys() and d.width(values[one]) != d.width(values[other]):
                found.add(f"{prefix}{one}, {other}: lengths")
        for one, other in self._among:
            if {one, other} <= values.keys() and not _is_among(values[one], values[other]):
                found.add(f"{prefix}{one}: absent {other}")
        return tuple(sorted(found))

    @cached_property
    def _never_empty(self) -> list[str]:
        """The trees and chains that no example leaves empty, though each ends in empty ones."""
        bound = [bind(self.parameters, call) or {} for call in self.models]
        nodes = (name for name, domain in self.learnt.items() if _is_nodes(domain))
        return [n for n in nodes if all(parts(values[n]) for values in bound if n in values)]

    @cached_property
    def _as_long(self) -> list[tuple[str, str]]:
        """The pairs of series that have one length in every example."""
        bound = [bind(self.parameters, call) or {} for call in self.models]
        sized = [n for n, domain in self.learnt.items() if isinstance(domain, d.Series | d.Text)]
        return [
            (a, b)
            for a, b in combinations(sized, 2)
            if bound and all(d.width(values.get(a)) == d.width(values.get(b)) for values in bound)
        ]

    @cached_property
    def _among(self) -> list[tuple[str, str]]:
        """Pairs of which the first is in the second in every example. Small numbers are by chance."""
        bound = [bind(self.parameters, call) or {} for call in self.models]
        return [
            (a, b)
            for a, b in permutations(self.learnt, 2)
            if bound and all(a in one and _is_among(one[a], one.get(b)) for one in bound)
            if len(bound) > 2
            or isinstance(bound[0][a], str)
            or isinstance(bound[0][b], dict | Made)
        ]

    def everything(self) -> list[Made] | None:
        """Every call, where the written domains are small."""
        choices = [_members(domain) for domain in self.domains.values()]
        if not self.is_written or len(self._shapes) != 1:
            return None
        if not all(choices) or math.prod(map(len, choices)) > MAX_SWEPT:
            return None
        calls = (self.call(self._shapes[0], values) for values in product(*choices))
        return [call for call in calls if self.holds(call)]

    def smallest(self, most: int, domains: Domains | None = None) -> Iterator[Made]:
        domains = domains or self.domains
        for shape in self._shapes:
            choices = [enumeration.smallest(domains[name], most) for name, _ in shape]
            tried = islice(enumeration.combinations(choices), most * 10)
            calls = (self.call(shape, values) for values in tried)
            yield from islice(filter(self.holds, calls), most // len(self._shapes))

    def random(self, generator: Generator, most: int, nearness: float = 0.3) -> Iterator[Made]:
        """No two are the same. `nearness` is the share that are an example after small changes."""
        seen: set[str] = set()
        # Only a large graph has the paths and cycles on which programs go wrong.
        has_graph = any(getattr(domain, "links", "") for domain in self.domains.values())
        room, models = most * _CHARACTERS_PER_CALL * (1 + 2 * has_graph), [*self.models]
        for _ in range(most * (24 if self.assumptions else 6) if self._shapes else 0):
            generator.start_case()
            is_near = bool(models) and generator.random.random() < nearness
            call = self.draw(generator, generator.random.choice(models) if is_near else None)
            if call and (text := reprs.source(call)) not in seen:
                seen.add(text)
                # What meets a narrow condition is mostly found near something else that does.
                if self.assumptions or (is_near and self.learnt and not self.traits(call)):
                    models += [call, *self.models[:1]] if len(text) < 200 else []
                yield call
                room -= len(text)
                if len(seen) == most or (room < 0 and len(seen) > most // 3):
                    return

    def bold(self, generator: Generator, most: int, any_type: bool) -> Iterator[Made]:
        """Calls with the solution's constants, and calls with one trait or another."""
        known = [call for model in self.models for call in self._with_constants(model)]
        yield from generator.random.sample(known, min(len(known), most // 2))
        yield from (call for model in self.models for call in self._piled_up(model))
        wider = self.widened(any_type)
        each = min(max(most // max(len(wider), 1), 4), 24)
        for domains in wider:
            small = (call for call in self.smallest(4 * each, domains) if self.traits(call))
            yield from islice(small, each // 4)
            drawn = (self.draw_from(generator, domains) for _ in range(6 * each))
            yield from islice((call for call in drawn if call and self.traits(call)), each)
        for domains in generator.random.choices(wider, k=most // 6) if wider else ():
            call = self.draw_from(generator, self._widened_twice(generator, domains, any_type))
            yield from [call] if call else []

    def _piled_up(self, model: Made) -> Iterator[Made]:
        """Where types are declared, numbers that an example vouches for may overflow together."""
        values = bind(self.parameters, model) or {}
        for name in (p.name for p in self.parameters if p.declared and p.name in self.learnt):
            items = values.get(name)
            if isinstance(items, list) and items and all(type(item) is int for item in items):
                piles = (self._with(model, values | {name: [max(items)] * n}) for n in _PILES)
                yield from filter(self.holds, piles)

    def widened(self, any_type: bool) -> list[Domains]:
        """One argument at a time, and then together those that are alike."""
        wider = {name: [*widenings(domain, any_type)] for name, domain in self.learnt.items()}
        changes = [{name: one} for name, own in wider.items() for one in own]
        for kind in dict.fromkeys(map(type, self.learnt.values())):
            names = [name for name, domain in self.learnt.items() if type(domain) is kind]
            rows = zip(*(wider[name] for name in names), strict=False) if names[1:] else ()
            changes += [dict(zip(names, row, strict=True)) for row in rows]
        return [{**self.domains, **change} for change in (*changes, *self._borrowed_types())]

    def _borrowed_types(self) -> Iterator[Domains]:
        """Where one argument takes several types, the others may well take them too."""
        for lender, name in permutations(self.learnt, 2):
            options = getattr(self.learnt[lender], "options", ())
            plain = [one for one in options if isinstance(one, d.Whole | d.Real | d.Text | Format)]
            if plain[1:] and isinstance(self.learnt[name], d.Whole | d.Real | d.Text):
                yield {name: d.either([self.learnt[name], *plain])}

    def _widened_twice(self, generator: Generator, domains: Domains, any_type: bool) -> Domains:
        name = generator.random.choice([*self.learnt])
        wider = [*widenings(domains[name], any_type)] or [domains[name]]
        return {**domains, name: generator.random.choice(wider)}

    def draw_from(self, generator: Generator, domains: Domains) -> Made | None:
        generator.start_case()
        is_near = self.models and generator.random.random() < 0.5
        return self.draw(
            generator, generator.random.choice(self.models) if is_near else None, domains
        )

    def draw(
        self, generator: Generator, model: Made | None = None, domains: Domains | None = None
    ) -> Made | None:
        """One call, perhaps near a model. None if it fell outside what is allowed."""
        if not self._shapes:
            return model
        domains = domains or self.domains
        try:
            call = (
                self._near(generator, model, domains) if model else self._fresh(generator, domains)
            )
        except TypeError:  # A set or a dict drew what cannot be hashed.
            return None
        return call if self.holds(call) else None

    def _fresh(self, generator: Generator, domains: Domains) -> Made:
        shape = generator.random.choice([self._shapes[0], *self._shapes])
        # What holds other values goes first, so that the rest can be drawn from it.
        names = sorted(dict(shape), key=lambda name: not isinstance(domains[name], d.Sized))
        values = {name: generator.draw(domains[name]) for name in names}
        for one, other in self._as_long if generator.random.random() < 0.9 else ():
            if {one, other} <= values.keys() and isinstance(sized := domains[other], d.Sized):
                values[other] = generator.draw(sized.of_length(d.width(values[one])))
        for one, other in self._among if generator.random.random() < 0.9 else ():
            inside = (
                p for p in everything_in(values.get(other)) if domains[one].holds(p, domains[one])
            )
            values[one] = generator.random.choice([*inside] or [values.get(one)])
        values |= _far_apart(values, domains) if generator.random.random() < 0.5 else {}
        return self.call(shape, [values[name] for name, _ in shape])

    def _near(self, generator: Generator, model: Made, domains: Domains) -> Made:
        values, random = bind(self.parameters, model) or {}, generator.random
        generator.remember(model)
        if DRAWS in domains:
            values[DRAWS] = generator.draw(domains[DRAWS])
        names = [name for name in values if name in domains]
        for name in random.choices(names, k=random.randint(1, 2)) if names else ():
            values[name] = neighbours.near(generator, values[name], domains[name])
        return self._with(model, values)

    def _with_constants(self, model: Made) -> Iterator[Made]:
        values = bind(self.parameters, model) or {}
        for name in (name for name in values if name in self.learnt):
            for other in islice(neighbours.with_constants(values[name], self._constants), 200):
                if self.holds(call := self._with(model, values | {name: other})):
                    yield call

    def _with(self, model: Made, values: dict[str, Value]) -> Made:
        shape = self._shape([*values], {name for name, _ in model.keywords})
        return self.call(shape, [values.get(name, []) for name, _ in shape])

    def _shape_of(self, call: Made) -> Shape:
        named = dict(call.keywords)
        given = (name for name in bind(self.parameters, call) or ())
        return tuple((n, n in named) for n in given if n[0] != "*" or n in self.domains)

    def _shape(self, given: list[str], named: set[str]) -> Shape:
        """Once a parameter is left out or named, those after it have to be named."""
        shape, must_name = [], False
        for parameter in self.parameters:
            is_starred = parameter.name.startswith("*")
            must_name |= parameter.keyword_only or parameter.name in named
            if (parameter.name in self.domains) if is_starred else (parameter.name in given):
                shape.append((parameter.name, must_name and not is_starred))
            else:
                must_name = True
        return (*shape, *((name, True) for name in UNSEEN if name in self.domains))

    @property
    def shape(self) -> Shape:
        """That of a call which gives all that has a domain."""
        return self._shapes[0]

    def call(self, shape: Shape, values: Iterable[Value]) -> Made:
        arguments: list[Value] = []
        keywords: dict[str, Value] = {}
        for (name, is_named), value in zip(shape, values, strict=True):
            if name.startswith("**"):
                keywords |= value if isinstance(value, dict) else {}
            elif is_named:
                keywords[name] = value
            else:
                arguments += parts(value) if name.startswith("*") else [value]
        return relinked(
            Made(self.name, tuple(arguments), tuple(keywords.items())), self._back_links
        )


def _abridged(call: Made) -> Made:
    """A long table gives a few of its rows, among them some that hold the other arguments."""
    given = parts(call)

    def cut(value: Value) -> Value:
        if not isinstance(value, list | tuple | dict) or len(value) <= _LONGEST_MODEL:
            return value
        rows: list[Value] = [*value.items()] if isinstance(value, dict) else [*value]
        named = (at for at, row in enumerate(rows) if any(_is_among(a, [row]) for a in given))
        kept = sorted({*range(0, len(rows), len(rows) // _FEW_ROWS), *islice(named, 3)})
        return type(value)(rows[at] for at in kept)  # type: ignore[misc]

    return rebuilt(call, [*map(cut, given)])


def _typed_like(typed: list[Value], constants: Sequence[Value]) -> d.Domain:
    """The lines that may be typed during a call, given those of each example."""
    lines = domain_like([line for one in typed for line in parts(one)], constants)
    return d.Series(kind="list", item=lines, high=max(map(len, map(parts, typed))) + 2)


def _values_seen(parameter: Parameter, bound: list[dict[str, Value]]) -> list[Value]:
    seen = [values[parameter.name] for values in bound if parameter.name in values]
    seen += map(Source, parameter.choices)
    if "float" in parameter.hint and "int" not in parameter.hint:
        seen += [mapped(value, _as_float) for value in seen]
    return seen


def _is_required(parameter: Parameter) -> bool:
    return parameter.default is None and not parameter.name.startswith("*")


def _as_float(value: Value) -> Value:
    return float(value) if type(value) is int and abs(value) < 1e15 else value


def _is_among(value: Value, other: Value) -> bool:
    is_plain = type(value) in (int, str)
    return is_plain and any(value == part for one in parts(other) for part in everything_in(one))


def _is_empty(value: Value) -> bool:
    return isinstance(value, list | tuple | dict | set) and not value


def _members(domain: d.Domain) -> Sequence[Value]:
    """All its values, or none if they cannot be listed."""
    if isinstance(domain, d.Whole) and domain.high - domain.low < MAX_SWEPT:
        return range(domain.low, domain.high + 1)
    if isinstance(domain, d.Record):
        fields = [*map(_members, domain.fields)]
        is_small = math.prod(map(len, fields)) < MAX_SWEPT
        return [domain.of([*values]) for values in product(*fields)] if is_small else []
    options = domain.options if isinstance(domain, d.Either) else (domain,)
    values = [option.value for option in options if isinstance(option, d.Exactly)]
    return values if len(values) == len(options) else []


def _is_nodes(domain: d.Domain) -> bool:
    return isinstance(domain, d.Either | d.Tree) and holds_itself(domain)


def _far_apart(values: dict[str, Value], domains: Domains) -> dict[str, Value]:
    """Two nodes that go with a graph, as the ends of its longest journey."""
    for name, graph in values.items():
        if isinstance(domain := domains[name], graphs.Holder) and domain.links:
            ends = graphs.farthest(domain, graph)
            alike = [n for n in values if ends and type(values[n]) is type(ends[0])]
            return dict(zip(alike[-2:], ends, strict=False))
    return {}
