"""Objects of other classes, which a class's methods are given."""

import re
from random import Random

from graders.checks.calls.examples import Observed
from graders.values import Made, Value, Variable, parts, rebuilt
from graders.values.steps import Step, variable_for

_MAX_GUESTS = 3


class Guests:
    def __init__(self, host: str, examples: list[Observed]) -> None:
        self._looks: dict[str, set[str]] = {}
        """By class, if an example uses one of its objects twice: the attributes that it reads."""
        for example in examples:
            text = "\n".join(step.source for step in example.example.steps)
            for variable, kind in re.findall(r"(?m)\b(\w+) = (?:new )?([A-Z]\w*)\(", text):
                if kind != host and len(re.findall(rf"\b{variable}\b", text)) > 2:
                    read = re.findall(rf"\b{variable}\.(\w+)\b(?! ?[(=])", text)
                    self._looks.setdefault(kind, set()).update(read)

    def seat(
        self, call: Made, present: dict[str, list[str]], random: Random
    ) -> tuple[Made, list[Step], list[Step]]:
        """The call with such objects in variables, often old ones, and the steps around it."""
        before, after = list[Step](), list[Step]()

        def seated(argument: Value) -> Value:
            if not isinstance(argument, Made) or argument.name not in self._looks:
                return argument
            known = present.setdefault(argument.name, [])
            if random.random() < len(known) / _MAX_GUESTS:
                variable = random.choice(known)
            else:
                known.append(variable := variable_for(argument.name, len(known) + 1))
                before.append(Step(argument, into=variable))
            looks = sorted(self._looks[argument.name])
            after.extend(Step(Made(f".{attribute}", ()), on=variable) for attribute in looks)
            return Variable(variable)

        return rebuilt(call, [*map(seated, parts(call))]), before, after
