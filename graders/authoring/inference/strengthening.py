"""Adds cases until the solution's lines are reached and its mutants are caught."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from msgspec import Struct, field

from graders.authoring.mutants import Mutant, mutants
from graders.checks.calls import asking, suite
from graders.checks.calls.classes import Performer
from graders.checks.calls.observing import Observed
from graders.checks.calls.screening import Case
from graders.checks.calls.scripts import Script
from graders.checks.calls.sequences import Planner
from graders.checks.calls.trying import Trier
from graders.course.calls import Class, Function
from graders.errors import GraderError
from graders.languages.routines import Routines, reached
from graders.running.program import OutOfPatience, Program
from graders.values import Made, parts, showing
from graders.values.generating import Generator
from graders.values.shrinking import size

_SPARE_CASES, _SPARE_PLANS = 800, 2
_FIRST_TRY = 25


class Strength(Struct):
    calls: dict[str, list[str]] = field(default_factory=dict)
    """Those to add, by function or class."""
    caught: int = 0
    survivors: list[tuple[str, Mutant]] = field(default_factory=list)
    """Each with its file."""


class Hunter:
    """Tries mutants on the cases of one function or class, and then on spare ones."""

    name: str

    def catches(self, mutant: Program) -> bool:
        raise NotImplementedError

    def finds(self, mutant: Program) -> str | None:
        """A call that catches it, which from now on is one of the cases."""
        raise NotImplementedError


class FunctionHunter(Hunter):
    def __init__(
        self,
        solution: Program,
        routines: Routines,
        name: str,
        function: Function,
        observed: list[Observed],
    ) -> None:
        self.name, self._function, self._solution = name, function, solution
        self.screen = suite.build(solution, routines, name, function, observed, 0)
        self._constants = [c for routine in reached(routines, name) for c in routine.constants]
        self._cases = list(self.screen.suite.cases)

    @cached_property
    def _spare(self) -> list[Case]:
        generator = Generator(zlib.crc32(self.name.encode()), self._constants)
        seeds = [
            asking.decode(self.name, case.call) for case in self._cases if case.part == "examples"
        ]
        calls = sorted(self.screen.inputs.random(generator, seeds, _SPARE_CASES), key=size)
        answered = self.screen.fair(calls) if calls else []
        return [Case(asking.encode(call), result) for call, result in answered]

    def _miss(self, mutant: Program, cases: Sequence[Case]) -> Case | None:
        trier = Trier(mutant, self.screen.suite, self._function)
        steps = 20 * max((case.expected.steps or 0 for case in cases), default=0) + 2000
        misses = trier.compare(cases, trier.attempt(cases, steps)) if cases else []
        return misses[0].case if misses else None

    def catches(self, mutant: Program) -> bool:
        if self._miss(mutant, self._cases[:: len(self._cases) // _FIRST_TRY + 1]) or self._miss(
            mutant, self._cases
        ):
            return True
        return any(Trier(mutant, self.screen.suite, self._function).script_misses())

    def finds(self, mutant: Program) -> str | None:
        if not (case := self._miss(mutant, self._spare)):
            return None
        self._cases.append(case)
        return self.written(asking.decode(self.name, case.call))

    def written(self, call: Made) -> str:
        literals = self._solution.language.notation
        if self._solution.language.has_scripts:
            return showing.source(call)
        return f"{self.name}({', '.join(map(literals.expression, parts(call)))})"


class ClassHunter(Hunter):
    def __init__(
        self,
        solution: Program,
        routines: Routines,
        name: str,
        spec: Class,
        observed: list[Observed],
    ) -> None:
        self.name, self._spec = name, spec
        self._planner = partial(Planner, solution, routines, name, spec, observed)
        planner = self._planner()
        self.uses = planner.plan(0)
        self.fails_when_bare = any(
            not planner.inputs[member].domains for member in planner.failing & planner.inputs.keys()
        )
        """A method that takes nothing fails at times, so those calls are never made."""
        self._scripts = self.uses.examples + self.uses.sequences[::-1]

    @cached_property
    def _spare(self) -> list[Script]:
        return [
            s for seed in range(_SPARE_PLANS) for s in self._planner().plan(1000 + seed).sequences
        ]

    def _wrong(self, mutant: Program, scripts: Sequence[Script]) -> Iterator[Script]:
        for run in Performer(mutant, self.uses, self._spec).perform(scripts, 20_000):
            if (end := run.first_wrong()) is not None:
                yield [line for line in run.script[:end] if not line.is_probe] + [run.script[end]]

    def catches(self, mutant: Program) -> bool:
        return any(self._wrong(mutant, self._scripts[:6])) or any(
            self._wrong(mutant, self._scripts[6:])
        )

    def finds(self, mutant: Program) -> str | None:
        if not (script := min(self._wrong(mutant, self._spare), key=len, default=None)):
            return None
        self._scripts.append(script)
        return "; ".join(line.source for line in script)


def scope_of(routines: Routines, name: str) -> set[str]:
    """The short names of the functions and methods on which it depends."""
    return {re.split("[.>]", routine.name)[-1].rstrip("=") for routine in reached(routines, name)}


def is_fair_game(mutant: Mutant, source: str, scope: set[str]) -> bool:
    """A precondition is no part of what students write, and neither is a demonstration."""
    line = source.split("\n")[mutant.line - 1]
    return mutant.function in scope and not line.lstrip().startswith("assert")


def strengthen(
    mutant_host: Program,
    routines: Routines,
    hunters: list[Hunter],
    most: int,
    tick: Callable[[int, int], None],
) -> Strength:
    """A line that no case reaches leaves its mutants alive, so catching them covers branches too."""
    program, strength = mutant_host.submission, Strength()
    scopes = {hunter: scope_of(routines, hunter.name) for hunter in hunters}
    made = [
        (file, mutant)
        for file, data in program.used_sources().items()
        for source in [mutant_host.language.without_demonstration(mutant_host.language.text(data))]
        for mutant in mutants(source, program.language)
        if is_fair_game(mutant, source, set().union(*scopes.values()))
    ]
    made = [made[index * len(made) // most] for index in range(most)] if len(made) > most else made
    for number, (file, mutant) in enumerate(made):
        tick(number, len(made))
        mutant_host.rewrite({file: mutant.source.encode()})
        concerned = [hunter for hunter in hunters if mutant.function in scopes[hunter]]
        try:
            is_caught = any(hunter.catches(mutant_host) for hunter in concerned)
            for hunter in concerned:
                if not is_caught and (call := hunter.finds(mutant_host)):
                    strength.calls.setdefault(hunter.name, []).append(call)
                    is_caught = True
        except (OutOfPatience, GraderError):
            is_caught = True
        strength.caught += is_caught
        strength.survivors += [] if is_caught else [(file, mutant)]
    return strength
