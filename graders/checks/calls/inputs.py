"""The calls that a function may fairly be given: its domains, and what the spec assumes."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from graders.checks.calls.assuming import satisfies
from graders.course.calls import Arguments
from graders.languages.routines import Parameter
from graders.values import Made, Value, notation, parts, showing
from graders.values import domains as d
from graders.values.enumerating import combinations, smallest
from graders.values.generating import Generator

Shape = tuple[tuple[str, bool], ...]
"""The parameters that a call gives, each with whether it is named."""


_CHARACTERS_PER_CALL = 50


def bind(parameters: Sequence[Parameter], call: Made) -> dict[str, Value] | None:
    """The arguments by their parameters' names, or None if they do not fit."""
    values: dict[str, Value] = {}
    left, keywords = list(call.arguments), dict(call.keywords)
    for parameter in parameters:
        name = parameter.name
        if name.startswith("**"):
            values[name], keywords = keywords, {}
        elif name.startswith("*"):
            values[name], left = left, []
        elif name in keywords:
            values[name] = keywords.pop(name)
        elif left:
            values[name] = left.pop(0)
    return None if left or keywords else values


def shape_of(parameters: Sequence[Parameter], call: Made) -> Shape:
    return tuple((name, name in dict(call.keywords)) for name in bind(parameters, call) or ())


class Inputs:
    def __init__(
        self,
        name: str,
        parameters: Sequence[Parameter],
        arguments: Arguments,
        assumptions: Sequence[str] = (),
        shapes: Iterable[Shape] = (),
    ) -> None:
        """`shapes` are those of the examples. Without `arguments`, type hints give the domains."""
        self._name, self._parameters, self.assumptions = name, parameters, assumptions
        self._defaults = defaults_of(parameters)
        names = [parameter.name for parameter in parameters]
        texts = (
            arguments if isinstance(arguments, dict) else dict(zip(names, arguments, strict=False))
        )
        self.domains = {name: notation.read(texts[name]) for name in names if name in texts}
        required = [p for p in parameters if p.default is None and not p.name.startswith("*")]
        for parameter in (p for p in required if p.name not in texts):
            if hinted := notation.hinted(parameter.hint):
                self.domains[parameter.name] = hinted
        known = [shape for shape in shapes if all(name in self.domains for name, _ in shape)]
        named = {name for shape in known for name, is_named in shape if is_named}
        wanted = (
            [n for n in names if n in self.domains],
            [parameter.name for parameter in required],
        )
        self._shapes = list(
            dict.fromkeys([*(self._shape(given, named) for given in wanted), *known])
        )
        if any(parameter.name not in self.domains for parameter in required):
            self._shapes = []

    def holds(self, call: Made) -> bool:
        values = bind(self._parameters, call)
        if values is None or shape_of(self._parameters, call) not in self._shapes:
            return False
        if not all(self.domains[n].holds(value, self.domains[n]) for n, value in values.items()):
            return False
        return all(satisfies(text, self._defaults | values) for text in self.assumptions)

    def smallest(self, most: int) -> Iterator[Made]:
        for shape in self._shapes:
            choices = [smallest(self.domains[name], most) for name, _ in shape]
            calls = (
                self._call(shape, values) for values in islice(combinations(choices), most * 10)
            )
            yield from islice(filter(self.holds, calls), most // len(self._shapes))

    def random(self, generator: Generator, examples: Sequence[Made], most: int) -> Iterator[Made]:
        """No two are the same, and a third of them are an example with a small change."""
        seen: set[str] = set()
        room = most * _CHARACTERS_PER_CALL
        models = list(examples)
        for _ in range(most * (24 if self.assumptions else 8) if self._shapes else 0):
            generator.start_case()
            call = self.draw(generator, models)
            if call and (text := showing.source(call)) not in seen:
                seen.add(text)
                # What meets a narrow assumption is mostly found near something else that does.
                models += [call] * bool(self.assumptions)
                yield call
                room -= len(text)
                if len(seen) == most or (room < 0 and len(seen) > most // 3):
                    return

    def draw(self, generator: Generator, examples: Sequence[Made] = ()) -> Made | None:
        """One call, or None if the draw fell outside what is allowed."""
        random = generator.random
        if not self._shapes:
            return random.choice(examples) if examples else None
        try:
            if examples and random.random() < 0.3:
                call = self.near(generator, random.choice(examples))
            else:
                shape = random.choice([self._shapes[0], *self._shapes])
                # What holds other values goes first, so that the rest can be drawn from it.
                names = sorted(dict(shape), key=lambda n: not isinstance(self.domains[n], d.Sized))
                values = {name: generator.draw(self.domains[name]) for name in names}
                call = self._call(shape, [values[name] for name, _ in shape])
        except TypeError:  # A set or a dict drew what cannot be hashed.
            return None
        return call if self.holds(call) else None

    def near(self, generator: Generator, example: Made) -> Made:
        values = bind(self._parameters, example) or {}
        names = [name for name in values if name in self.domains]
        for name in (
            generator.random.choices(names, k=generator.random.randint(1, 2)) if names else ()
        ):
            values[name] = generator.near(values[name], self.domains[name])
        return self._call(shape_of(self._parameters, example), list(values.values()))

    def _shape(self, given: list[str], named: set[str]) -> Shape:
        """Once a parameter is left out or named, those after it have to be named."""
        shape, must_name = [], False
        for parameter in self._parameters:
            is_starred = parameter.name.startswith("*")
            must_name |= parameter.keyword_only or parameter.name in named
            if parameter.name in given or (is_starred and parameter.name in self.domains):
                shape.append((parameter.name, must_name and not is_starred))
            else:
                must_name = True
        return tuple(shape)

    def _call(self, shape: Shape, values: Sequence[Value]) -> Made:
        arguments: list[Value] = []
        keywords: dict[str, Value] = {}
        for (name, is_named), value in zip(shape, values, strict=True):
            if name.startswith("**"):
                keywords |= value
            elif is_named:
                keywords[name] = value
            else:
                arguments += parts(value) if name.startswith("*") else [value]
        return Made(self._name, tuple(arguments), tuple(keywords.items()))


def defaults_of(parameters: Sequence[Parameter]) -> dict[str, Value]:
    return {p.name: _default(p) for p in parameters if p.default is not None}


def _default(parameter: Parameter) -> Value:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(parameter.default or "")
    return None
