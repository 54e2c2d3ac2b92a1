"""Lays the failures of a class on as few of its members as account for them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from graders.checks.calls.judging import Difference
from graders.checks.calls.scripts import Line, Script
from graders.course.calls import CONSTRUCTOR
from graders.running.events import Result


class Run(Struct, frozen=True):
    script: Script
    results: list[Result]
    wrong: dict[int, Difference]
    """By line."""

    def first_wrong(self, excused: Sequence[str] = ()) -> int | None:
        lines = (
            i
            for i in self.wrong
            if not (self.script[i].is_probe and self.script[i].member in excused)
        )
        return next(lines, None)


def leaks(run: Run) -> bool:
    """Whether an object first goes wrong after a line that does not name it."""
    end = run.first_wrong()
    if end is None or not run.script[end].is_probe:
        return False
    action = next(line for line in reversed(run.script[:end]) if not line.is_probe)
    variable = re.findall(r"\w+\d\b", run.script[end].source)[0]
    is_tied = any(
        len(set(re.findall(r"[a-z_]+\d\b", line.source))) > 1 for line in run.script[:end]
    )
    return not is_tied and variable not in re.findall(r"\w+", action.source)


def _suspects(run: Run, blamed: list[str], actions_first: bool) -> list[str]:
    """Who may have caused the first wrong line, unless that is a member already blamed."""
    if (end := run.first_wrong(blamed)) is None:
        return []
    start = max(index for index in range(end + 1) if not run.script[index].is_probe)
    action = run.script[start].member
    if not run.script[end].is_probe or (action in blamed and action != CONSTRUCTOR):
        return [] if action in blamed else [action]
    after = range(
        start + 1,
        next(
            (i for i in range(end, len(run.script)) if not run.script[i].is_probe), len(run.script)
        ),
    )
    probes = [
        *dict.fromkeys(
            run.script[i].member
            for i in after
            if i in run.wrong and run.script[i].member not in blamed
        )
    ]
    if action == CONSTRUCTOR or run.results[end].error:
        return probes
    if len(probes) > 1:
        return [action]
    # If another probe sees the action's effect, and sees it right, the action is the less likely.
    before = {line.source: line.expected.value for line in run.script[:start]}
    seen = (run.script[i] for i in after if i not in run.wrong)
    has_worked = any(
        before.get(line.source, line.expected.value) != line.expected.value for line in seen
    )
    return [*probes, action] if has_worked and not actions_first else [action, *probes]


def blame(runs: list[Run]) -> dict[str, Run]:
    """Each member that is wrong, with the shortest run that shows it."""
    return min(_cover(runs, False), _cover(runs, True), key=len)


def _cover(runs: list[Run], actions_first: bool) -> dict[str, Run]:
    """Members that account for every failure, the commonest suspect first."""
    blamed: dict[str, Run] = {}
    if shared := [run for run in runs if leaks(run)]:
        run = min(shared, key=lambda run: run.first_wrong() or 0)
        end = run.first_wrong() or 0
        blamed[CONSTRUCTOR] = Run(run.script[: end + 1], run.results, {end: run.wrong[end]})
        runs = [r for r in runs if sum(line.member == CONSTRUCTOR for line in r.script) == 1]
    while True:
        suspects = [
            (run, names) for run in runs if (names := _suspects(run, list(blamed), actions_first))
        ]
        if not suspects:
            return blamed
        counts = Counter(name for _, names in suspects for name in names)
        culprit = max(counts, key=counts.__getitem__)
        run = min(
            (run for run, names in suspects if culprit in names),
            key=lambda r: r.first_wrong(list(blamed)) or 0,
        )
        end = run.first_wrong(list(blamed)) or 0
        kept = [i for i in range(end + 1) if i == end or i not in run.wrong]
        script, results = [run.script[i] for i in kept], [run.results[i] for i in kept]
        blamed[culprit] = Run(script, results, {len(kept) - 1: run.wrong[end]})


def is_seen_to_work(member: str, runs: list[Run], blamed: Collection[str]) -> bool:
    """Whether some run shows its result, or its effect, to be right."""
    lines = [line for run in runs for line in run.script]
    actions = {line.member for line in lines if not line.is_probe} - {CONSTRUCTOR}
    # With no action that works, a look that never changes proves nothing.
    if member != CONSTRUCTOR and actions and actions <= {*blamed}:
        right = (line for run in runs for line in run.script[: run.first_wrong(list(blamed))])
        return len(_values(member, right)) >= min(2, len(_values(member, lines)))
    for run in runs:
        before: dict[str, Result] = {}
        action = ""
        for line in run.script[: run.first_wrong(list(blamed))]:
            expected = line.expected
            action = action if line.is_probe else line.member
            is_about = member == CONSTRUCTOR or line.member == member
            if (
                is_about
                and line.member not in blamed
                and (expected.value is not None or line.prints)
            ):
                return True
            if line.is_probe and line.member not in blamed:
                if action == member and before.get(line.source, expected).value != expected.value:
                    return True
                before[line.source] = expected
    return any(len(_values(other, _right_after(member, runs))) > 1 for other in blamed)


def _right_after(member: str, runs: list[Run]) -> Iterator[Line]:
    """A member that is wrong at times may still show rightly, and in several ways, what came before."""
    for run in runs:
        lines = [line for line in run.script[: run.first_wrong()] if not line.is_probe]
        yield from (b for a, b in pairwise(lines) if member in (a.member, CONSTRUCTOR))


def _values(member: str, lines: Iterable[Line]) -> set[str]:
    return {repr(line.expected.value) for line in lines if line.member == member}
