"""Many calls, or many short scripts, in as few round trips as a program allows."""

from collections.abc import Callable, Sequence
from typing import Any

from graders.running.events import Failure, Result
from graders.running.program import Program
from graders.values import Made, parts, wire

_LIGHT, _HEAVY = 50_000, 10**9


def is_exception(failure: Failure | None) -> bool:
    """As opposed to a limit, or a name that is missing."""
    return failure is not None and failure.kind[:1].isupper() and not failure.limit


def ends_a_script(failure: Failure) -> bool:
    """A member with a wrong header, or one that does not compile, leaves the others usable."""
    return not is_exception(failure) and failure.kind not in ("signature", "compile")


def encode(call: Made) -> wire.Wire:
    return wire.encode(call if call.keywords else list(call.arguments))


def decode(name: str, case: wire.Wire) -> Made:
    call = wire.decode(case)
    return (
        Made(name, call.arguments, call.keywords)
        if isinstance(call, Made)
        else Made(name, tuple(parts(call)))
    )


def sweep(
    program: Program,
    name: str,
    cases: Sequence[wire.Wire],
    steps: Sequence[int] | int | None = None,
    *,
    go_on: Sequence[str] = (),
    seed: int = 0,
    **options: Any,
) -> list[Result]:
    """Each call's result in a fresh load, up to the first failure.

    `go_on` lists the failures to pass over: `exception`, or `steps`. With a `budget`, it also
    stops once the calls have taken that many steps in all.
    """
    if (loaded := program.load(seed)).error:
        return [loaded]
    results: list[Result] = []
    budget = options.pop("budget", None)
    while rest := cases[len(results) :]:
        request: dict[str, object] = {
            "op": "sweep",
            "names": program.spellings(name),
            "cases": rest,
            "go_on": go_on,
        }
        request |= {"steps": steps[len(results) :] if isinstance(steps, Sequence) else steps}
        request |= {"budget": budget} if budget else {}
        fresh = program.request(request | options)[: len(rest)]
        if any(map(program.retry_as_main, fresh)):
            return sweep(
                program, name, cases, steps, go_on=go_on, seed=seed, budget=budget, **options
            )
        results += fresh
        error = results[-1].error
        if error and ("exception" if is_exception(error) else error.kind) not in go_on:
            break
        if budget and (budget := budget - sum(result.steps or 0 for result in fresh)) <= 0:
            break
    return results


def perform(
    program: Program,
    scripts: Sequence[Sequence[wire.Wire]],
    steps: int | None = None,
    **options: Any,
) -> list[list[Result]]:
    """Each step's result, with a fresh load for each script. Only a limit cuts a script short."""
    done: list[list[Result]] = []
    while rest := scripts[len(done) :]:
        done += perform_some(program, rest, steps, **options)
    return done


def perform_some(
    program: Program, scripts: Sequence[Sequence[wire.Wire]], steps: int | None, **options: Any
) -> list[list[Result]]:
    """As many as one request gets through: it ends at a limit, or when its reply is full."""
    if (loaded := program.load()).error:
        return [[loaded] for _ in scripts]
    results = program.request({"op": "scripts", "scripts": scripts, "steps": steps} | options)
    if any(map(program.retry_as_main, results)):
        return perform_some(program, scripts, steps, **options)
    done: list[list[Result]] = []
    at = 0
    for script in scripts:
        if at >= len(results):
            break
        own = results[at : at + len(script)]
        limits = (i for i, r in enumerate(own, 1) if r.error and ends_a_script(r.error))
        done.append(own[: next(limits, None)])
        at += len(done[-1])
    return done


def weight_for(examples_with: Callable[[int], list[Result]]) -> int:
    """How many items built-ins may read or make in a generated call: well above any example's need.

    Counted like steps, so that the same inputs are too large on every machine.
    """
    weight = _LIGHT
    while weight < _HEAVY and any(is_stopped([one]) for one in examples_with(weight // 4)):
        weight *= 4
    return weight


def is_stopped(results: list[Result]) -> bool:
    failure = results[-1].error
    return failure is not None and failure.kind in ("steps", "cpu", "blocked", "output")
