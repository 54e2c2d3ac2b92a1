"""Objects of other classes, which a class's methods are given."""

import re
from collections.abc import Mapping
from random import Random

from graders.checks.calls.observing import Observed
from graders.checks.calls.scripts import Line
from graders.course.calls import Class
from graders.values import Made, Source, Value, showing

_MAX_GUESTS = 3


class Guests:
    def __init__(self, host: str, classes: Mapping[str, Class], examples: list[Observed]) -> None:
        self.fields = {
            name: [f"{{}}.{attribute}" for attribute in spec.attributes]
            for name, spec in classes.items()
            if spec.attributes
        }
        self._looks: dict[str, set[str]] = {}
        """By class, if an example uses one of its objects twice: the attributes that it reads."""
        for example in examples:
            text = "\n".join(step.source for step in example.example.steps)
            for variable, kind in re.findall(r"(?m)^(\w+) = ([A-Z]\w*)\(", text):
                if kind != host and len(re.findall(rf"\b{variable}\b", text)) > 2:
                    read = re.findall(rf"\b{variable}\.(\w+)\b(?! ?[(=])", text)
                    self._looks.setdefault(kind, set()).update(read)

    def seat(
        self, call: Made, member: str, present: dict[str, list[str]], random: Random
    ) -> tuple[Made, list[Line], list[Line]]:
        """The call with such objects in variables, often old ones, and the lines around it."""
        before, after = list[Line](), list[Line]()

        def seated(argument: Value) -> Value:
            if not isinstance(argument, Made) or argument.name not in self._looks:
                return argument
            known = present.setdefault(argument.name, [])
            if random.random() < len(known) / _MAX_GUESTS:
                variable = random.choice(known)
            else:
                known.append(variable := f"{argument.name.lower()}{len(known) + 1}")
                before.append(Line(f"{variable} = {showing.source(argument)}", member))
            after.extend(
                Line(f"{variable}.{a}", member, is_probe=True)
                for a in sorted(self._looks[argument.name])
            )
            return Source(variable)

        return Made(call.name, tuple(map(seated, call.arguments)), call.keywords), before, after
