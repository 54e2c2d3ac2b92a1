"""Lays the failures of a class on as few of its members as account for them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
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


Blamed = dict[str, Run]


def leaks(run: Run) -> bool:
    """Whether an object first goes wrong after a step that does not name it."""
    end = run.first_wrong()
    if end is None or not run.script[end].is_probe:
        return False
    named = [steps.decode(line.input).variables for line in run.script[: end + 1]]
    action = _last_action(run.script, end)
    return all(len(names) < 2 for names in named) and named[end].isdisjoint(named[action])


def _suspects(run: Run, excused: list[str], actions_first: bool, stored: set[str]) -> list[str]:
    """Who may have caused the first wrong line, unless that is a member already excused."""
    if (end := run.first_wrong(excused)) is None:
        return []
    script = run.script
    start = _last_action(script, end)
    action = script[start].part
    if not script[end].is_probe or (action in excused and action != CONSTRUCTOR):
        return [] if action in excused else [action]
    after = [*takewhile(lambda at: script[at].is_probe, range(start + 1, len(script)))]
    wrong = dict.fromkeys(script[at].part for at in after if at in run.wrong)
    probes = [probe for probe in wrong if probe not in excused]
    if action == CONSTRUCTOR or run.results[end].error:
        return probes
    if len(probes) > 1 or stored.issuperset(probes):
        return [action]
    # If another probe sees the action's effect, and sees it right, the action is the less likely.
    right = [script[at] for at in after if at not in run.wrong]
    has_worked = _has_changed(right, script[:start])
    return [*probes, action] if has_worked and not actions_first else [action, *probes]


def _last_action(script: Script, end: int) -> int:
    return max(at for at in range(end + 1) if not script[at].is_probe)


def _has_changed(probes: list[Case], earlier: list[Case]) -> bool:
    before = {repr(line.input): line.expected.value for line in earlier}
    return any(before.get(repr(p.input), p.expected.value) != p.expected.value for p in probes)


def blame(runs: list[Run], stored: set[str], callers: Mapping[str, set[str]]) -> Blamed:
    """Each member that is wrong, with the shortest run that shows it.

    A `stored` attribute is never blamed for what a method leaves in it, nor one of a member's
    `callers` for that member's fault. Of several explanations, the one that costs least is kept.
    """
    members = {line.part for run in runs for line in run.script}

    def cost(blamed: Blamed) -> int:
        return sum(one in blamed or not is_seen_to_work(one, runs, blamed) for one in members)

    def size(blamed: Blamed) -> tuple[int, int]:
        return len(blamed), sum(len(callers.get(one, ())) for one in blamed)

    covers = [_Cover(runs, actions_first, stored, callers) for actions_first in (False, True)]
    likeliest = min((cover.starting_with(None) for cover in covers), key=size)
    if len(likeliest) < 2:
        return likeliest
    others = map(covers[0].starting_with, covers[0].candidates)
    return min([likeliest, *(one for one in others if len(one) < len(likeliest))], key=cost)


class _Cover:
    """Finds members that account for every failure."""

    def __init__(
        self,
        runs: list[Run],
        actions_first: bool,
        stored: set[str],
        callers: Mapping[str, set[str]],
    ) -> None:
        self._actions_first, self._stored, self._callers = actions_first, stored, callers
        self._runs = [run for run in runs if run.wrong]
        self._known: Blamed = {}
        if shared := [run for run in self._runs if leaks(run)]:
            self._known[CONSTRUCTOR] = _shortest(shared, [])
            self._runs = [run for run in self._runs if _objects_in(run) == 1]

    @property
    def candidates(self) -> list[str]:
        names = [name for _, own in self._suspects(self._runs, self._known) for name in own]
        is_new_wrong = not self._known and any(map(_is_wrong_when_new, self._runs))
        return [*dict.fromkeys(names), *[CONSTRUCTOR] * is_new_wrong]

    def starting_with(self, culprit: str | None) -> Blamed:
        """After that one, the commonest suspect comes first."""
        runs, blamed = self._runs, {**self._known}
        if culprit == CONSTRUCTOR and (new := [*filter(_is_wrong_when_new, runs)]):
            blamed[CONSTRUCTOR], culprit = _shortest(new, []), None
            runs = [run for run in runs if not _is_wrong_when_new(run)]
        while suspects := self._suspects(runs, blamed):
            counts = Counter(name for _, names in suspects for name in names)
            if culprit not in counts:
                # What a member calls is settled before the member itself.
                commonest = max(counts, key=counts.__getitem__)
                called = (name for name in counts if self._is_below(name, commonest, suspects))
                culprit = next(called, commonest)
            assert culprit is not None
            own = [run for run, names in suspects if culprit in names]
            blamed[culprit], culprit = _shortest(own, self._excused(blamed)), None
        return blamed

    def _is_below(self, name: str, caller: str, suspects: list[tuple[Run, list[str]]]) -> bool:
        is_sure = any(names == [name] for _, names in suspects)
        return is_sure and name != caller and caller in self._callers.get(name, ())

    def _suspects(self, runs: list[Run], blamed: Blamed) -> list[tuple[Run, list[str]]]:
        options = self._excused(blamed), self._actions_first, self._stored
        return [(run, names) for run in runs if (names := _suspects(run, *options))]

    def _excused(self, blamed: Blamed) -> list[str]:
        return [*blamed, *(caller for name in blamed for caller in self._callers.get(name, ()))]


def _objects_in(run: Run) -> int:
    return sum(line.part == CONSTRUCTOR for line in run.script)


def _is_wrong_when_new(run: Run) -> bool:
    end = run.first_wrong()
    return end is not None and run.script[_last_action(run.script, end)].part == CONSTRUCTOR


def _shortest(runs: list[Run], excused: list[str]) -> Run:
    """Up to its first wrong line, and without the wrong ones that are excused."""
    run = min(runs, key=lambda one: one.first_wrong(excused) or 0)
    end = run.first_wrong(excused) or 0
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
