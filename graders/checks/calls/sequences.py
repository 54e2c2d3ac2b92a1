"""Random uses of a few objects of one class, as steps that the solution has yet to answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from random import Random

from msgspec import Struct, field, structs

from graders.checks.calls.guests import Guests
from graders.checks.calls.inputs import Inputs
from graders.checks.calls.parameters import bind, nearest_overload
from graders.course.calls import CONSTRUCTOR
from graders.oracle.frozen import Case
from graders.values import Made, Source, Value, Variable, mapped, parts, rebuilt, steps
from graders.values.generator import Generator
from graders.values.steps import Step, variable_for

ANOTHER = Source("self")
"""In place of an argument that is another object of the class."""
MAX_ACTIONS = 14
_MAX_OBJECTS = 3
_MOSTLY = 0.8


class Line(Struct, frozen=True):
    step: Step
    member: str
    is_probe: bool = False


class Members(Struct):
    """What is known of a class, by member."""

    name: str
    inputs: Mapping[str, Inputs]
    """Each further overload has a key of its own."""
    guests: Guests
    probes: list[str]
    """Those that only look, an attribute being `.name`."""
    makers: set[str] = field(default_factory=set)
    buildable: list[Made] = field(default_factory=list)
    """Calls that the constructor accepts, where it refuses many."""

    @property
    def actions(self) -> list[str]:
        methods = (key for key, one in self.inputs.items() if one.name != CONSTRUCTOR)
        return [key for key in methods if key not in self.probes]

    def overloads(self, member: str) -> list[str]:
        return [key for key, one in self.inputs.items() if one.name == member]

    def inputs_for(self, call: Made) -> Inputs:
        own = [self.inputs[key] for key in self.overloads(call.name)]
        return own[nearest_overload([one.parameters for one in own], call)]

    def takes_another(self, key: str) -> bool:
        return repr(ANOTHER) in repr(self.inputs[key].domains)

    def call_in(self, case: Case) -> Made | None:
        """The call of a member that a step makes, as the member's inputs know it."""
        step = steps.decode(case.input)
        if case.is_probe or not isinstance(call := step.call, Made):
            return None
        member = call.name if step.on else CONSTRUCTOR if call.name == self.name else ""
        if member not in self.inputs:
            return None
        inputs = self.inputs_for(call := structs.replace(call, name=member))
        shown = bind(inputs.parameters, inputs.models[0]) if inputs.models else None
        stand_ins = [*(shown or {}).values(), *[ANOTHER] * len(parts(call))]
        given = enumerate(parts(call))
        return rebuilt(call, [stand_ins[at] if isinstance(p, Variable) else p for at, p in given])


def sequence(
    members: Members, generator: Generator, length: int, bold: Made | None = None
) -> list[Line]:
    """So many actions. With `bold`, a call named after its member, that one is among them."""
    random = generator.random
    generator.start_case(is_dense=random.random() < 0.6)
    writer, chosen = _Writer(members, generator), _chosen(members, random, length)
    most = random.choice((1, 2, 2, _MAX_OBJECTS))
    if any(map(members.takes_another, members.inputs)):
        most = max(most, 2)
    writer.construct(bold if bold and bold.name == CONSTRUCTOR else None)
    at = random.randint(max(length - 1, 0), length) if bold and bold.name != CONSTRUCTOR else -1
    for number in range(length + 1) if writer.objects else ():
        if number == at:
            writer.act(bold)
        if number == length:
            break
        has_room = len(writer.objects) < (most if chosen else _MAX_OBJECTS)
        if has_room and (not chosen or random.random() < 0.5 / (number + 1)):
            writer.construct()
        elif chosen:
            writer.act(writer.draw(chosen[number]))
    return writer.lines


def in_order(
    members: Members, generator: Generator, methods: Sequence[str], count: int
) -> list[list[Line]]:
    """One object, and then these methods in turn. Where there are few ways, each is tried."""
    order = (CONSTRUCTOR, *methods)
    choices = (members.inputs[member].everything() or () for member in order)
    rows: list[Sequence[Made | None]] = [*islice(product(*choices), count + 1)]
    if not 0 < len(rows) <= count:
        rows = []
        for _ in range(count):
            generator.start_case()
            rows.append([_Writer(members, generator).draw(member) for member in order])
    return on_one_object(members, generator, rows)


def on_one_object(
    members: Members, generator: Generator, rows: Iterable[Sequence[Made | None]]
) -> list[list[Line]]:
    written = []
    for start, *calls in (row for row in rows if all(row)):
        writer = _Writer(members, generator)
        writer.construct(start)
        for call in calls:
            writer.act(call)
        written.append(writer.lines)
    return written


def _chosen(members: Members, random: Random, length: int) -> list[str]:
    """An even mix seldom fills an object up and then drains it, as runs of one member do."""
    if not (actions := members.actions):
        return []
    weights, run = [random.choice((1, 1, 4)) for _ in actions], random.choice((1, 1, 2, 3, 5))
    chosen = [m for m in random.choices(actions, weights, k=length) for _ in range(run)]
    if run > 1 and (fillers := [member for member in actions if members.inputs[member].domains]):
        chosen[:run] = [random.choice(fillers)] * run
    return chosen


class _Writer:
    def __init__(self, members: Members, generator: Generator) -> None:
        self._members, self._generator, self._random = members, generator, generator.random
        self.lines: list[Line] = []
        self.objects: list[str] = []
        self._made: list[Made] = []
        self._guests: dict[str, list[str]] = {}
        self._target = ""

    def construct(self, call: Made | None = None) -> None:
        if not (call := call or self._construction()):
            return
        self._target = self._fresh
        seated, after = self._seated(call)
        self._made += [call] if seated == call else []
        self._add(
            Step(structs.replace(seated, name=self._members.name), into=self._target),
            CONSTRUCTOR,
            after,
        )

    def act(self, call: Made | None) -> None:
        if not call:
            return
        if self._random.random() >= 0.6:
            self._target = self._random.choice(self.objects)
        call, after = self._seated(call)
        into = ""
        if call.name in ("__iadd__", "__isub__", "__imul__"):
            into = self._target
        elif call.name in self._members.makers and len(self.objects) <= _MAX_OBJECTS:
            into = self._fresh
        self._add(Step(call, on=self._target, into=into), call.name.rstrip("="), after)

    @property
    def _fresh(self) -> str:
        return variable_for(self._members.name, len(self.objects) + 1)

    def _seated(self, call: Made) -> tuple[Made, list[Step]]:
        """With variables for the objects that it is given."""
        others = [*self.objects, *(name for name in self.objects * 3 if name != self._target)]

        def met(part: Value) -> Value:
            if part != ANOTHER:
                return part
            return Variable(self._random.choice(others)) if others else None

        call = rebuilt(call, [mapped(argument, met) for argument in parts(call)])
        call, before, after = self._members.guests.seat(call, self._guests, self._random)
        self.lines += [Line(step, call.name.rstrip("=")) for step in before]
        return call, after

    def _add(self, step: Step, member: str, after: Sequence[Step]) -> None:
        watched = {*self._random.sample(self.objects, min(len(self.objects), 1))}
        self.objects += [step.into] if step.into and step.into not in self.objects else []
        watched |= step.variables & {*self.objects}
        self.lines += [Line(step, member), *self._looks(sorted(watched))]
        self.lines += [Line(look, member, is_probe=True) for look in after]

    def _looks(self, variables: list[str]) -> Iterator[Line]:
        for variable in variables:
            for probe in self._members.probes:
                yield Line(Step(Made(probe, ()), on=variable), probe.lstrip("."), is_probe=True)

    def _construction(self) -> Made | None:
        """Objects that are equal, or all but equal, are the hard case for whatever compares them."""
        random, roll = self._random, self._random.random()
        if self._made and roll < 0.2:
            return random.choice(self._made)
        if self._made and roll < 0.55:
            inputs = self._members.inputs_for(model := random.choice(self._made))
            twins = (inputs.draw(self._generator, model) for _ in range(10))
            return next((twin for twin in twins if twin and not inputs.traits(twin)), model)
        if self._members.buildable and random.random() < _MOSTLY:
            return random.choice(self._members.buildable)
        keys = self._members.overloads(CONSTRUCTOR)
        keys = [k for k in keys if self.objects or not self._members.takes_another(k)] or keys
        return self.draw(random.choice(keys) if keys[1:] else keys[0])

    def draw(self, member: str) -> Made | None:
        inputs, random = self._members.inputs[member], self._random
        seen = inputs.models
        if seen and random.random() < (
            0.5 if inputs.name == CONSTRUCTOR and not seen[1:] else 0.15
        ):
            return random.choice(seen)
        for _ in range(10):
            model = random.choice(seen) if seen and random.random() < 0.3 else None
            if (call := inputs.draw(self._generator, model)) and not inputs.traits(call):
                return call
        return None
