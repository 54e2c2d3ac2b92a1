"""Runs the tests on the solution, to record what they ask of it."""

from graders.checks.plans import Plan
from graders.checks.pytests import runner
from graders.checks.pytests.channel import Allowance
from graders.checks.pytests.journal import Journal, Line
from graders.checks.pytests.plans import Recorded
from graders.checks.pytests.runner import Outcome
from graders.checks.pytests.sources import checks_of
from graders.errors import InputError
from graders.oracle import Oracle
from graders.results import Phrase, say
from graders.running.program import Program

_AMPLE = Allowance(60_000_000, 200_000)
_MOST_EXAMPLES, _MOST_DRAWN, _MOST_LINES, _MOST_CHARACTERS = 12, 5, 30, 2000


def outcomes(solution: Program, seed: int, only: set[str] | None = None) -> list[Outcome]:
    """`only` names tests, or test functions."""

    def allowance(key: runner.Key, name: str) -> Allowance | None:
        return _AMPLE if only is None or {name, key[0]} & only else None

    try:
        return runner.run(solution, runner.Wish(allowance=allowance, seed=seed))
    except runner.Unloadable as error:
        tests = solution.exercise.spec.tests
        why = error.verdict.finding.error or error.error or error.verdict.finding.summary
        raise InputError("tests-unloadable", file=tests.file if tests else "", why=why) from None
    finally:
        solution.forgive()


def of_checks(oracle: Oracle) -> list[Recorded]:
    checks = checks_of(oracle.exercise)
    found = outcomes(oracle.solution, oracle.seed, {check.test for check in checks})
    for check in checks:
        if not any(check.covers(outcome.name) for outcome in found):
            raise InputError("no-such-test", name=check.test)
    for outcome in found:
        if outcome.verdict:
            error = say("error.test-fails", name=outcome.name, why=why_it_fails(outcome))
            raise InputError.saying(error, "invalid-reference")
    return [*map(as_recorded, found)]


def why_it_fails(outcome: Outcome) -> Phrase | str:
    assert outcome.verdict
    finding = outcome.verdict.finding
    if finding.expected is not None:
        call = finding.calls[-1] if finding.calls else ""
        return say("tests.differs", call=call, got=finding.got or "", expected=finding.expected)
    is_halted = outcome.error.startswith("Halt")
    return finding.error or (finding.summary if is_halted else outcome.error or finding.summary)


def as_recorded(outcome: Outcome) -> Recorded:
    requests: list[object] = []
    replies: list[object] = []
    for tape in outcome.tapes:
        requests += [{"op": "load"}, {"op": "remote", "requests": tape.requests}]
        replies += [None, tape.replies]
    plan = Plan.of(requests, replies, outcome.taken.steps)
    lines = (line for one in outcome.journals for line in one.lines[outcome.first_line :])
    uses = sorted({name for line in lines for name in line.names})
    examples = [e for one in outcome.journals for e in _examples(one, outcome.first_line)]
    distinct = [*map(list, dict.fromkeys(map(tuple, examples)))]
    # Hypothesis tries many, and odd ones. The plainest say most about what is asked.
    is_drawn = len(outcome.journals) > 1
    kept = (
        sorted(distinct, key=lambda e: (len(str(e)), e))[: 4 * _MOST_DRAWN : 4]
        if is_drawn
        else distinct
    )
    kept = kept[:: len(kept) // _MOST_EXAMPLES + 1]
    taken = outcome.taken
    return Recorded(outcome.name, outcome.key, plan, taken.requests, taken.mixes, uses, kept)


def _examples(journal: Journal, first: int) -> list[list[str]]:
    """A call on plain data stands alone. What is done to objects makes one example."""
    own = [line for line in journal.lines[first:] if line.operation != "lookup"]
    if journal.files or not all(line.is_literal for line in own):
        return []
    alone = [line for line in own if line.operation == "call" and not _is_on_objects(line)]
    found = [*([line.call] for line in alone), *_on_objects(journal, own)]
    return [e for e in found if len(e) <= _MOST_LINES and len("".join(e)) <= _MOST_CHARACTERS]


def _on_objects(journal: Journal, lines: list[Line]) -> list[list[str]]:
    steps = [line for line in lines if _is_on_objects(line) and _is_a_step(line)]
    if not steps or any(line.has_raised for line in steps[:-1]):
        return []
    earlier = [line for line in journal.leading_to(steps[0]) if _is_on_objects(line)]
    return [[text for line in (*earlier, *steps) for text in (*line.setup, line.text())]]


def _is_on_objects(line: Line) -> bool:
    return len(line.uses) > len(line.setup) or bool(line.into)


def _is_a_step(line: Line) -> bool:
    """Getting a method is not, nor is going through an iterator."""
    is_method = line.operation == "getattr" and type(line.value).__name__ == "function"
    return not is_method and line.operation not in ("iter", "next")
