"""A function's examples: as single calls where one stands for it, and otherwise as scripts."""

import ast

from msgspec import structs

from graders.checks.calls import requests, scripts
from graders.checks.calls.examples import Observed, Sighting
from graders.checks.calls.reference import Reference
from graders.checks.calls.solution_function import SolutionFunction, can_be_compared
from graders.oracle.frozen import Case
from graders.running.events import Result
from graders.running.program import Program
from graders.values import Made, Source, steps

_SEEDS = 12


def plain_calls(solution: SolutionFunction, observed: list[Observed]) -> list[Made]:
    """The calls whose whole result an example shows."""
    plain = [
        sighting
        for example in observed
        for sighting in solution.sightings([example])
        if not _is_wrapped(example, sighting, solution.reference)
    ]
    return solution.calls(plain)


def example_scripts(solution: SolutionFunction, returns: bool) -> list[scripts.Script]:
    """The examples that one call cannot stand for. With draws, none can be played again."""
    drafts = [
        _draft(example, solution.routine.name, returns)
        for example in solution.reference.examples + solution.written
        if not (solution.draws or _is_made_of_calls(solution, example))
    ]
    if not drafts:
        return []
    program = solution.reference.program
    outcomes = requests.perform(program, scripts.inputs_of(drafts), fields=solution.looks)
    return [
        [_as_example(case, result) for case, result in zip(draft, results, strict=False)]
        for draft, results in zip(drafts, outcomes, strict=True)
    ]


def variable_case(solution: Program, name: str) -> Case | None:
    """None if the solution leaves nothing in it that can be compared, or leaves it to chance."""
    step = steps.encode(steps.Step(Source(name)))
    result, *others = (requests.perform(solution, [[step]], seed=n)[0][0] for n in range(_SEEDS))
    is_set = not result.error and result.value is not None and can_be_compared(result)
    is_set = is_set and all(other.value == result.value for other in others)
    return _as_example(Case(step), result) if is_set else None


def _draft(example: Observed, name: str, returns: bool) -> scripts.Script:
    """What the example asks of other functions does not count."""
    script = scripts.from_example(example, lambda called: not returns or called != name)
    own = {sighting.line for sighting in example.direct(name)}
    others = {s.line for s in example.sightings if "." not in s.call.name} - own
    return [
        structs.replace(case, is_free=True, prints=False) if at in others else case
        for at, case in enumerate(script)
    ]


def _is_made_of_calls(solution: SolutionFunction, example: Observed) -> bool:
    return all(
        sighting.can_be_repeated
        and not _is_wrapped(example, sighting, solution.reference)
        and all(map(can_be_compared, solution.ask(solution.calls([sighting]))))
        for sighting in example.direct(solution.routine.name)
    )


def _as_example(case: Case, result: Result) -> Case:
    is_free = case.is_free or not can_be_compared(result)
    expected = scripts.expected(result)
    return structs.replace(case, expected=expected, is_example=True, is_free=is_free)


def _is_wrapped(example: Observed, sighting: Sighting, reference: Reference) -> bool:
    """Whether the example only shows something of the result, as `len(f(3))` does."""
    for node in ast.walk(ast.parse(example.example.steps[sighting.line].source)):
        inside = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.Call))
        if all(ast.unparse(call.func).rpartition(".")[2] != sighting.call.name for call in inside):
            continue
        match node:
            case ast.Call(func=called):
                if (name := ast.unparse(called)) != "print" and name not in reference.routines:
                    return True
            case ast.Compare(ops=[ast.Eq() | ast.Is()]):
                pass
            case (
                ast.Compare()
                | ast.BinOp()
                | ast.Subscript()
                | ast.Attribute()
                | ast.comprehension()
            ):
                return True
    return False
