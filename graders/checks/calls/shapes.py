"""The ways to write a call of one routine: which parameters it gives, and which it names."""

from collections.abc import Collection, Iterable, Sequence

from graders.checks.calls.parameters import UNSEEN, bind
from graders.languages.routines import Parameter
from graders.values import Made, Value, parts
from graders.values.back_links import are_kept, back_links_in, relinked

Shape = tuple[tuple[str, bool], ...]
"""The parameters that a call gives, each with whether it is named."""


class Shapes:
    def __init__(
        self,
        name: str,
        parameters: Sequence[Parameter],
        drawn: Collection[str],
        models: Sequence[Made],
    ) -> None:
        """`drawn` are the parameters that have a domain, and `models` the examples."""
        self._name, self._parameters, self._drawn = name, parameters, drawn
        self._back_links = back_links_in(models)
        self.all = self._usable(models)
        """The first gives every parameter that has a domain."""

    def _usable(self, models: Sequence[Made]) -> list[Shape]:
        drawn = {*self._drawn}
        required = [parameter.name for parameter in self._parameters if parameter.is_required]
        if not drawn.issuperset(required):
            return []
        shown = [dict(self._of(call)) for call in models]
        named = {name for one in shown if drawn.issuperset(one) for name in one if one[name]}
        usable = filter(drawn.issuperset, [self._drawn, required, *shown])
        return list(dict.fromkeys(self._shape(given, named) for given in usable))

    def fit(self, call: Made) -> bool:
        return self._of(call) in self.all and are_kept(call, self._back_links)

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
        call = Made(self._name, tuple(arguments), tuple(keywords.items()))
        return relinked(call, self._back_links)

    def fullest(self, values: Iterable[Value]) -> Made:
        return self.call(self.all[0], values)

    def like(self, model: Made, values: dict[str, Value]) -> Made:
        """A call with these arguments, that names those which the model names."""
        shape = self._shape(values, {name for name, _ in model.keywords})
        return self.call(shape, [values.get(name, []) for name, _ in shape])

    def _of(self, call: Made) -> Shape:
        named, given = dict(call.keywords), bind(self._parameters, call) or ()
        return tuple((n, n in named) for n in given if n[0] != "*" or n in self._drawn)

    def _shape(self, given: Collection[str], named: set[str]) -> Shape:
        """Once a parameter is left out or named, those after it have to be named."""
        shape, must_name = [], False
        for parameter in self._parameters:
            is_starred = parameter.name.startswith("*")
            must_name |= parameter.keyword_only or parameter.name in named
            if parameter.name in (self._drawn if is_starred else given):
                shape.append((parameter.name, must_name and not is_starred))
            else:
                must_name = True
        return (*shape, *((name, True) for name in UNSEEN if name in self._drawn))
