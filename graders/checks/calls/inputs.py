"""The calls that a function is given: from the domains that a spec writes, or like its examples."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from graders.checks.calls import argument_domains
from graders.checks.calls.assumptions import satisfies
from graders.checks.calls.parameters import UNSEEN, bind, defaults_of
from graders.checks.calls.relations import Domains, Relations, Values
from graders.checks.calls.shapes import Shapes
from graders.course.calls import Arguments
from graders.languages.routines import Parameter
from graders.values import Made, Value, enumeration, neighbours, notation, parts, reprs
from graders.values import domains as d
from graders.values.generator import Generator
from graders.values.steps import DRAWS
from graders.values.traits import traits_of

MAX_SWEPT = 10_000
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
        self.name, self.models = name, [*map(argument_domains.abridged, models)]
        self.parameters, self.constants = parameters, constants or ()
        self._assumptions, self._allows = assumptions, allows
        self._defaults = defaults_of(parameters)
        names = [parameter.name for parameter in parameters]
        texts = (
            arguments if isinstance(arguments, dict) else dict(zip(names, arguments, strict=False))
        )
        self._written = {name: notation.read(texts[name]) for name in names if name in texts}
        examples = [*map(self.values_of, self.models)]
        others = [parameter for parameter in parameters if parameter.name not in texts]
        self.learnt = argument_domains.typed(examples, self.constants)
        """The domains that no person wrote."""
        if constants is None:
            self._written |= argument_domains.hinted(others)
        else:
            self.learnt |= argument_domains.learnt(others, examples, constants)
        known = self._written | self.learnt | ({DRAWS: _DRAWS} if draws else {})
        self.domains = {name: known[name] for name in (*names, *UNSEEN) if name in known}
        self.is_written = constants is None or (bool(self._written) and not self.learnt)
        self.shapes = Shapes(name, parameters, self.domains, self.models)
        self._relations = Relations(self.learnt, examples)
        self._traits: dict[str, tuple[str, ...]] = {}

    @property
    def can_generate(self) -> bool:
        return bool(self.shapes.all)

    def values_of(self, call: Made) -> Values:
        return bind(self.parameters, call) or {}

    def holds(self, call: Made) -> bool:
        """Whether it keeps to all that a person wrote."""
        values = bind(self.parameters, call)
        if values is None or not self.shapes.fit(call):
            return False
        if not all(isinstance(x, int | float) and 0 <= x < 1 for x in parts(values.get(DRAWS))):
            return False
        written = ((self._written[n], value) for n, value in values.items() if n in self._written)
        return all(domain.holds(value, domain) for domain, value in written) and self.meets(values)

    def meets(self, values: Values) -> bool:
        """Whether these arguments meet the spec's conditions, whatever their domains."""
        assumed = (satisfies(text, self._defaults | values) for text in self._assumptions)
        return all(assumed) and self._allows(values)

    def traits(self, call: Made, prefix: str = "") -> tuple[str, ...]:
        """What it has that no example has."""
        if (key := prefix + repr(call)) not in self._traits:
            self._traits[key] = self._traits_of(call, prefix)
        return self._traits[key]

    def _traits_of(self, call: Made, prefix: str) -> tuple[str, ...]:
        values = self.values_of(call)
        found = {prefix + trait for trait in self._relations.traits(values)}
        for name in self.learnt.keys() & values.keys():
            found.update(traits_of(values[name], self.learnt[name], prefix + name.lstrip("*")))
        return tuple(sorted(found))

    def everything(self) -> list[Made] | None:
        """Every call, where the written domains are small."""
        choices = [_members(domain) for domain in self.domains.values()]
        if not self.is_written or len(self.shapes.all) != 1:
            return None
        if not all(choices) or math.prod(map(len, choices)) > MAX_SWEPT:
            return None
        calls = (self.shapes.fullest(values) for values in product(*choices))
        return [call for call in calls if self.holds(call)]

    def smallest(self, most: int, domains: Domains | None = None) -> Iterator[Made]:
        domains = domains or self.domains
        for shape in self.shapes.all:
            choices = [enumeration.smallest(domains[name], most) for name, _ in shape]
            tried = islice(enumeration.combinations(choices), most * 10)
            calls = (self.shapes.call(shape, values) for values in tried)
            yield from islice(filter(self.holds, calls), most // len(self.shapes.all))

    def random(self, generator: Generator, most: int, nearness: float = 0.3) -> Iterator[Made]:
        """No two are the same. `nearness` is the share that are an example after small changes."""
        seen: set[str] = set()
        # Only a large graph has the paths and cycles on which programs go wrong.
        has_graph = any(getattr(domain, "links", "") for domain in self.domains.values())
        room, models = most * _CHARACTERS_PER_CALL * (1 + 2 * has_graph), [*self.models]
        for _ in range(most * (24 if self._assumptions else 6) if self.shapes.all else 0):
            generator.start_case()
            is_near = bool(models) and generator.random.random() < nearness
            call = self.draw(generator, generator.random.choice(models) if is_near else None)
            if call and (text := reprs.source(call)) not in seen:
                seen.add(text)
                # What meets a narrow condition is mostly found near something else that does.
                if self._assumptions or (is_near and self.learnt and not self.traits(call)):
                    models += [call, *self.models[:1]] if len(text) < 200 else []
                yield call
                room -= len(text)
                if len(seen) == most or (room < 0 and len(seen) > most // 3):
                    return

    def draw(
        self, generator: Generator, model: Made | None = None, domains: Domains | None = None
    ) -> Made | None:
        """One call, perhaps near a model. None if it fell outside what is allowed."""
        if not self.shapes.all:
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
        shape = generator.random.choice([self.shapes.all[0], *self.shapes.all])
        # What holds other values goes first, so that the rest can be drawn from it.
        names = sorted(dict(shape), key=lambda name: not isinstance(domains[name], d.Sized))
        values = {name: generator.draw(domains[name]) for name in names}
        self._relations.impose(generator, values, domains)
        return self.shapes.call(shape, [values[name] for name, _ in shape])

    def _near(self, generator: Generator, model: Made, domains: Domains) -> Made:
        values, random = self.values_of(model), generator.random
        generator.remember(model)
        if DRAWS in domains:
            values[DRAWS] = generator.draw(domains[DRAWS])
        names = [name for name in values if name in domains]
        for name in random.choices(names, k=random.randint(1, 2)) if names else ():
            values[name] = neighbours.near(generator, values[name], domains[name])
        return self.shapes.like(model, values)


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
