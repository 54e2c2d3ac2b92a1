"""The calls that each member of a class is given, from the spec, the examples and its parameters."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from graders.checks.calls.examples import Observed, Sighting
from graders.checks.calls.inputs import Inputs
from graders.checks.calls.parameters import bind, nearest_overload, with_defaults
from graders.checks.calls.reference import Reference
from graders.checks.calls.sequences import ANOTHER
from graders.course.calls import CONSTRUCTOR, Arguments, Class, listed
from graders.languages.python.literals import SPECIAL
from graders.languages.routines import Parameter, draws_at_random
from graders.values import Earlier, Instance, Made, Value, kind_name, parts, rebuilt

_COMPARISONS = ("equals", "compareTo")


class ClassInputs:
    def __init__(
        self, reference: Reference, name: str, entry: Class, observed: list[Observed]
    ) -> None:
        """`observed` are all the examples, with the calls that the spec writes."""
        self._reference, self._name, self._entry = reference, name, entry
        self._observed = observed

    def by_member(self) -> dict[str, Inputs]:
        """Each further overload has its types after its name."""
        found = {}
        for member, arguments in self._entry.domains.items():
            first, *others = self._of_member(member, arguments)
            found[member] = first
            found |= {f"{member}({', '.join(p.declared for p in o.parameters)})": o for o in others}
        return found

    def _of_member(self, member: str, arguments: Arguments) -> list[Inputs]:
        models, overloads = self._models(member), self._overloads(member, arguments)
        is_special = member in SPECIAL and f"{self._name}.{member}" not in self._reference.routines
        if member.endswith("=") or member == "__hash__" or is_special:
            count = len(arguments) or (len(models[0].arguments) if models else member == "__hash__")
            overloads = [[Parameter(f"x{index}") for index in range(count)]]
            arguments = tuple(arguments.values()) if isinstance(arguments, dict) else arguments
        found = []
        for at, parameters in enumerate(overloads):
            own = [call for call in models if nearest_overload(overloads, call) == at]
            found.append(self._inputs(member, parameters, arguments, own))
        return [one for one in found if one.can_generate or one.models] or found[:1]

    def _overloads(self, member: str, arguments: Arguments) -> list[list[Parameter]]:
        """The shortest first, as one with no parameter may only look. Written domains choose."""
        routine = self._reference.routines.get(f"{self._name}.{member}")
        if not routine:
            return [[]]
        every = sorted((one.parameters for one in routine.overloads if one.is_public), key=len)
        chosen = [one for one in every if len(one) == len(arguments)][:1] if arguments else every
        return chosen or [routine.parameters]

    def _inputs(
        self, member: str, parameters: list[Parameter], arguments: Arguments, models: list[Made]
    ) -> Inputs:
        if self._entry.ask and not (models or arguments):
            models = self._borrowed(member, parameters)
        prefix = f"{member}:"
        assumed = (text for text in listed(self._entry.assume) if text.startswith(prefix))
        return Inputs(
            member,
            parameters,
            _with_another(arguments),
            models,
            assumptions=[text.removeprefix(prefix).strip() for text in assumed],
            constants=self._reference.constants(self._name) if self._entry.ask else None,
            draws=draws_at_random(self._reference.routines, f"{self._name}.{member}"),
        )

    def _models(self, member: str) -> list[Made]:
        """Its calls in the examples. With none, those of a parent or a child class will do."""
        sightings = (s for example in self._observed for s in example.sightings if not s.is_nested)
        calls = [s.call for s in sightings if s.call.name.partition(".")[2] == member]
        own = [call for call in calls if call.name.startswith(f"{self._name}.")]
        calls = own or (calls if member != CONSTRUCTOR else [])
        calls = [self._with_self(call, member) for call in calls]
        calls += _assignments(self._observed, member) if member.endswith("=") else []
        usable = (call for call in calls if Sighting(call, 0).can_be_repeated)
        return with_defaults(
            [*{repr(call): call for call in usable}.values()], self._reference.constructor
        )

    def _with_self(self, call: Made, member: str) -> Made:
        """Where an object is given one of its own class. A constructor only is, to copy it."""
        owner, given = call.name.partition(".")[0], parts(call)

        def replaced(value: Value) -> Value:
            is_object = isinstance(value, Made | Instance | Earlier)
            is_own = is_object and kind_name(value) in (self._name, owner)
            return ANOTHER if is_own and (member != CONSTRUCTOR or len(given) == 1) else value

        return rebuilt(structs.replace(call, name=member), [*map(replaced, given)])

    def _borrowed(self, member: str, parameters: list[Parameter]) -> list[Made]:
        """For a method with no example: what a parameter of the same name is given elsewhere."""
        known = [*self._named_values()]
        is_binary = (
            SPECIAL.get(member, "").startswith(("{it} ", "len({{")) or member in _COMPARISONS
        )
        columns = [
            [ANOTHER]
            if is_binary or self._takes_another(wanted)
            else sorted((value for p, value in known if _is_alike(p, wanted)), key=repr)
            for wanted in parameters
            if wanted.default is None and not wanted.name.startswith("*")
        ]
        return [Made(member, row) for row in zip(*columns, strict=False)]

    def _named_values(self) -> Iterator[tuple[Parameter, Value]]:
        for member in self._entry.domains:
            overloads = self._overloads(member, ())
            for call in self._models(member):
                parameters = overloads[nearest_overload(overloads, call)]
                values = bind(parameters, call) or {}
                yield from ((p, values[p.name]) for p in parameters if p.name in values)

    def _takes_another(self, parameter: Parameter) -> bool:
        if parameter.declared:
            return re.fullmatch(rf"{self._name}(<.*>)?", parameter.declared) is not None
        return self._name in parameter.hint


def _is_alike(one: Parameter, other: Parameter) -> bool:
    return (one.name, one.declared) == (other.name, other.declared)


def _with_another(arguments: Arguments) -> Arguments:
    """`self` is a tree again in the notation of domains, but here it is another object."""

    def replaced(text: str) -> str:
        return re.sub(r"(^|\| *)self(?= *\||$)", r"\1`self`", text)

    if isinstance(arguments, dict):
        return {name: replaced(text) for name, text in arguments.items()}
    return tuple(map(replaced, arguments))


def _assignments(observed: list[Observed], member: str) -> list[Made]:
    found = []
    for step in (step for example in observed for step in example.example.steps):
        with suppress(ValueError, SyntaxError):
            if assigned := re.fullmatch(rf"[\w.]+\.{member[:-1]} ?=([^=].*?);?", step.source):
                found.append(Made(member, (ast.literal_eval(assigned[1].strip()),)))
    return found
