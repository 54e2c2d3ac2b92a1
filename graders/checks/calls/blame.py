"""Lays the failures of a class on as few of its members as account for them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct

from graders.checks.calls.scripts import Script
from graders.checks.calls.subject import CallMiss
from graders.course.calls import CONSTRUCTOR
from graders.oracle.frozen import Case
from graders.running.events import Result
from graders.values import steps


class Run(Struct, frozen=True):
    script: Script
    results: list[Result]
    wrong: dict[int, CallMiss]
    """By line."""

    def first_wrong(self, excused: Sequence[str] = ()) -> int | None:
        lines = ((at, self.script[at]) for at in self.wrong)
        return next(
            (at for at, line in lines if not (line.is_probe and line.part in excused)), None
        )


def leaks(run: Run) -> bool:
    """Whether an object first goes wrong after a step that does not name it."""
    end = run.first_wrong()
    if end is None or not run.script[end].is_probe:
        return False
    named = [steps.decode(line.input).variables for line in run.script[: end + 1]]
    action = max(at for at in range(end) if not run.script[at].is_probe)
    return all(len(names) < 2 for names in named) and named[end].isdisjoint(named[action])


def _suspects(run: Run, blamed: list[str], actions_first: bool, stored: set[str]) -> list[str]:
    """Who may have caused the first wrong line, unless that is a member already blamed."""
    if (end := run.first_wrong(blamed)) is None:
        return []
    script = run.script
    start = max(at for at in range(end + 1) if not script[at].is_probe)
    action = script[start].part
    if not script[end].is_probe or (action in blamed and action != CONSTRUCTOR):
        return [] if action in blamed else [action]
    after = [*takewhile(lambda at: script[at].is_probe, range(start + 1, len(script)))]
    wrong = dict.fromkeys(script[at].part for at in after if at in run.wrong)
    probes = [probe for probe in wrong if probe not in blamed]
    if action == CONSTRUCTOR or run.results[end].error:
        return probes
    if len(probes) > 1 or stored.issuperset(probes):
        return [action]
    # If another probe sees the action's effect, and sees it right, the action is the less likely.
    right = [script[at] for at in after if at not in run.wrong]
    has_worked = _has_changed(right, script[:start])
    return [*probes, action] if has_worked and not actions_first else [action, *probes]


def _has_changed(probes: list[Case], earlier: list[Case]) -> bool:
    before = {repr(line.input): line.expected.value for line in earlier}
    return any(before.get(repr(p.input), p.expected.value) != p.expected.value for p in probes)


def blame(runs: list[Run], stored: set[str]) -> dict[str, Run]:
    """Each member that is wrong, with the shortest run that shows it.

    A `stored` attribute is never blamed for what a method leaves in it.
    """
    return min(_cover(runs, False, stored), _cover(runs, True, stored), key=len)


def _cover(runs: list[Run], actions_first: bool, stored: set[str]) -> dict[str, Run]:
    """Members that account for every failure, the commonest suspect first."""
    blamed: dict[str, Run] = {}
    if shared := [run for run in runs if leaks(run)]:
        run = min(shared, key=lambda run: run.first_wrong() or 0)
        end = run.first_wrong() or 0
        blamed[CONSTRUCTOR] = Run(run.script[: end + 1], run.results, {end: run.wrong[end]})
        runs = [r for r in runs if sum(line.part == CONSTRUCTOR for line in r.script) == 1]
    while True:
        suspects = [
            (run, names)
            for run in runs
            if (names := _suspects(run, list(blamed), actions_first, stored))
        ]
        if not suspects:
            return blamed
        counts = Counter(name for _, names in suspects for name in names)
        culprit = max(counts, key=counts.__getitem__)
        own = [run for run, names in suspects if culprit in names]
        blamed[culprit] = _shortest(own, [*blamed])


def _shortest(runs: list[Run], blamed: list[str]) -> Run:
    """Up to its first failure that is not yet accounted for, and without the others."""
    run = min(runs, key=lambda run: run.first_wrong(blamed) or 0)
    end = run.first_wrong(blamed) or 0
    kept = [at for at in range(end + 1) if at == end or at not in run.wrong]
    script, results = [run.script[at] for at in kept], [run.results[at] for at in kept]
    return Run(script, results, {len(kept) - 1: run.wrong[end]})


def is_seen_to_work(member: str, runs: list[Run], blamed: Collection[str]) -> bool:
    """Whether some run shows its result, or its effect, to be right."""
    lines = [line for run in runs for line in run.script]
    actions = {line.part for line in lines if not line.is_probe} - {CONSTRUCTOR}
    # If every method that changes an object is broken, a getter that always gives one value
    # proves nothing.
    if member != CONSTRUCTOR and actions and actions <= {*blamed}:
        return is_seen_to_vary(member, runs, blamed)
    if any(_shows(member, run.script[: run.first_wrong([*blamed])], blamed) for run in runs):
        return True
    return any(len(_values(other, _right_after(member, runs))) > 1 for other in blamed)


def is_seen_to_vary(member: str, runs: list[Run], blamed: Collection[str]) -> bool:
    """Whether it gives two results rightly, where the solution gives as many."""
    right = (line for run in runs for line in run.script[: run.first_wrong(list(blamed))])
    wanted = _values(member, (line for run in runs for line in run.script))
    return len(_values(member, right)) >= min(2, len(wanted))


def _shows(member: str, right: Script, blamed: Collection[str]) -> bool:
    """Whether these lines, which went right, hold a result of the member or an effect of it."""
    action = ""
    for at, line in enumerate(right):
        action = action if line.is_probe else line.part
        if line.part in blamed:
            continue
        has_result = line.prints or (line.expected.value is not None and "into" not in line.input)
        if member in (CONSTRUCTOR, line.part) and has_result:
            return True
        if line.is_probe and action == member and _has_changed([line], right[:at]):
            return True
    return False


def _right_after(member: str, runs: list[Run]) -> Iterator[Case]:
    """A member that is wrong at times may still show rightly, and in several ways, what came before."""
    for run in runs:
        lines = [line for line in run.script[: run.first_wrong()] if not line.is_probe]
        yield from (b for a, b in pairwise(lines) if member in (a.part, CONSTRUCTOR))


def _values(member: str, lines: Iterable[Case]) -> set[str]:
    return {repr(line.expected.value) for line in lines if line.part == member}
