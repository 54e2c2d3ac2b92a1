"""One of a spec's `classes` against the solution. A fault is laid on one member, and costs once."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from graders.checks.calls import asking, constraints, consulting, scripts
from graders.checks.calls.judging import Difference
from graders.checks.calls.scripts import Line, Script
from graders.checks.calls.sequences import Planner, Uses
from graders.checks.context import Context
from graders.checks.verdicts import Fault, Faults, Skipped, Undecided
from graders.course.calls import CONSTRUCTOR, Class
from graders.course.checks import ObjectsCheck
from graders.results import Finding, say
from graders.running.events import Result
from graders.running.program import OutOfPatience, Program
from graders.values import showing
from graders.values.comparing import Rules
from graders.values.shrinking import simpler, size

if TYPE_CHECKING:
    from graders.grading.schedule import Schedule

_SHRINK_ROUNDS, _CANDIDATES = 20, 30
_STEPS = 1_000_000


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


def faults(context: Context[ObjectsCheck]) -> Faults:
    check, schedule = context.check, context.schedule
    graded = schedule.shared(_Graded, check.objects)
    if not graded.uses.is_repeatable:
        raise Undecided(Finding(summary=say("call.unrepeatable", name=check.objects)))
    blamed = graded.blamed
    failing = next((run for run in graded.examples if run.wrong), None)
    if check.part in ("all", "examples") and failing:
        culprit = next(iter(blamed), None)
        yield Fault(
            _behaviour(failing), lambda: graded.explain(culprit, failing, context.may_shrink)
        )
    for member in blamed:
        if check.part in ("all", member):
            yield Fault(
                _behaviour(blamed[member]),
                partial(graded.explain, member, None, context.may_shrink),
            )
    if breach := constraints.breach(schedule, check.objects, graded.spec):
        yield Fault("breach", lambda: breach)
    if blamed and check.part not in ("all", "examples") and not graded.is_seen_to_work(check.part):
        culprit = next(iter(blamed))
        summary = say("call.cannot-see", name=check.part, other=culprit)
        raise Skipped(Finding(summary=summary, cause=f"objects:{check.objects}.{culprit}"))
    if graded.is_unsure and check.part in ("all", "examples"):
        raise Undecided(Finding(summary=say("call.incomparable", name=check.objects)))


def _behaviour(run: Run) -> object:
    return [(run.script[i].source, run.results[i].value) for i in run.wrong]


class Performer:
    """Runs a class's scripts on a program."""

    def __init__(self, student: Program, uses: Uses, spec: Class) -> None:
        self._student, self.uses, self.spec = student, uses, spec
        self._rules = Rules(tolerance=spec.tolerance, any_order=spec.any_order)
        printed = (
            line.expected.printed
            for s in uses.examples + uses.sequences
            for line in s
            if line.prints
        )
        self._misprints = consulting.misprints(student, lambda: printed, spec.wording == "exact")
        self.is_unsure = False

    def perform(self, given: Sequence[Script], steps: int = _STEPS) -> list[Run]:
        sources = [[line.source for line in script] for script in given]
        outcomes = (
            asking.perform(self._student, sources, steps, fields=self.uses.fields) if given else []
        )
        runs = []
        for script, results in zip(given, outcomes, strict=True):
            found = dict(scripts.differences(script, results, self._rules, self._misprints))
            self.is_unsure |= "unknown" in found.values()
            runs.append(
                Run(script, results, {i: how for i, how in found.items() if how != "unknown"})
            )
        return runs


class _Graded(Performer):
    def __init__(self, schedule: "Schedule", name: str) -> None:
        self._schedule, self._oracle = schedule, schedule.oracle
        self.spec = schedule.student.exercise.spec.classes[name]
        uses = self._oracle.remember(f"class:{name}", Uses, lambda: self._plan(name))
        super().__init__(schedule.student, uses, self.spec)
        self.examples, self._runs = self.perform(uses.examples), self.perform(uses.sequences)
        self.blamed = self._blame()
        """Each member that is wrong, with the shortest run that shows it."""
        self._findings: dict[str, Finding] = {}

    def _planner(self, name: str) -> Planner:
        oracle = self._oracle
        return Planner(
            oracle.solution,
            consulting.routines(oracle),
            name,
            self.spec,
            consulting.examples(oracle),
        )

    def _plan(self, name: str) -> Uses:
        with consulting.blaming_the_solution(self._oracle):
            return self._planner(name).plan(self._oracle.seed)

    def _blame(self) -> dict[str, Run]:
        """The fewest members that account for every failure, the commonest suspect first."""
        blamed: dict[str, Run] = {}
        if shared := [run for run in self._runs if _leaks(run)]:
            run = min(shared, key=lambda run: run.first_wrong() or 0)
            end = run.first_wrong() or 0
            blamed[CONSTRUCTOR] = Run(run.script[: end + 1], run.results, {end: run.wrong[end]})
            self._runs = [
                r for r in self._runs if sum(line.member == CONSTRUCTOR for line in r.script) == 1
            ]
        while True:
            suspects = [
                (run, names) for run in self._runs if (names := _suspects(run, list(blamed)))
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

    def is_seen_to_work(self, member: str) -> bool:
        """Whether some run shows its result, or its effect, to be right."""
        for run in self._runs:
            before: dict[str, Result] = {}
            action = ""
            for line in run.script[: run.first_wrong(list(self.blamed))]:
                expected = line.expected
                action = action if line.is_probe else line.member
                is_about = member == CONSTRUCTOR or line.member == member
                if (
                    is_about
                    and line.member not in self.blamed
                    and (expected.value is not None or line.prints)
                ):
                    return True
                if line.is_probe and line.member not in self.blamed:
                    if (
                        action == member
                        and before.get(line.source, expected).value != expected.value
                    ):
                        return True
                    before[line.source] = expected
        return False

    def explain(self, member: str | None, example: Run | None, may_shrink: bool) -> Finding:
        """An example that fails is told through the member that is to blame, if one is."""
        if member is None:
            assert example
            return self._finding(example, "examples")
        if member not in self._findings:
            run = self.blamed[member]
            is_stopped = run.results[-1].error and not asking.is_exception(run.results[-1].error)
            with suppress(OutOfPatience):
                run = self._shrunk(run, member, may_shrink and not is_stopped)
            self._findings[member] = self._finding(run, member)
        return self._findings[member]

    def _finding(self, run: Run, member: str) -> Finding:
        end = run.first_wrong() or 0
        names = constraints.own_names(self._schedule)
        finding = scripts.explain_script(
            self._student, run.script[: end + 1], run.results, run.wrong[end], self._rules, names
        )
        if not finding.calls:
            return finding
        places = finding.places or constraints.definition(
            self._schedule, f"{self.uses.name}.{member}"
        )
        notes = [say("call.shared-state")] if _leaks(run) else []
        return structs.replace(
            finding,
            places=places,
            notes=finding.notes + notes,
            cause=f"objects:{self.uses.name}.{member}",
        )

    def _shrunk(self, run: Run, member: str, may_shrink: bool) -> Run:
        """Probes can go without asking the solution again, so a kit shrinks that far too."""
        *earlier, last = run.script
        probes = [[line] for line in earlier if line.is_probe]
        bare = [
            [line for line in earlier if not line.is_probe or line in kept] + [last]
            for kept in ([], *probes[::-1][:8])
        ]
        run = next(filter(None, (self._still(r, member) for r in self.perform(bare))), run)
        if not may_shrink or self._oracle.is_frozen:
            return run
        planner = self._oracle.remember(
            f"planner:{self.uses.name}", None, lambda: self._planner(self.uses.name)
        )
        planner.uses = self.uses
        tried: set[tuple[str, ...]] = set()
        for _ in range(_SHRINK_ROUNDS):
            fresh = {tuple(line.source for line in s): s for s in _simpler(run.script, planner)}
            drafts = [
                fresh[key] for key in islice((k for k in fresh if k not in tried), _CANDIDATES)
            ]
            tried.update(tuple(line.source for line in draft) for draft in drafts)
            better = [
                r
                for r in (
                    self._still(r, member)
                    for r in self.perform(planner.accepted(drafts, repairs=1))
                )
                if r
            ]
            if not drafts:
                break
            run = min([run, *better], key=lambda r: (len(r.script), _weight(r.script)))
        return run

    def _still(self, run: Run, member: str) -> Run | None:
        """The run up to its first wrong line, if that still involves the member."""
        end = run.first_wrong()
        if end is None or all(line.member != member for line in run.script[: end + 1]):
            return None
        return Run(run.script[: end + 1], run.results[: end + 1], {end: run.wrong[end]})


def _leaks(run: Run) -> bool:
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


def _suspects(run: Run, blamed: list[str]) -> list[str]:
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
    return [action, *probes] if len(probes) == 1 else [action]


def _simpler(script: Script, planner: Planner) -> Iterator[Script]:
    for index in reversed(range(len(script) - 1)):
        yield script[:index] + script[index + 1 :]
    for index, line in enumerate(script):
        for source in _simpler_sources(line, planner):
            yield [*script[:index], structs.replace(line, source=source), *script[index + 1 :]]


def _simpler_sources(line: Line, planner: Planner) -> Iterator[str]:
    tree = ast.parse(line.source)
    call = next((node for node in ast.walk(tree) if isinstance(node, ast.Call)), None)
    if not call or line.member not in planner.inputs or line.is_probe:
        return
    inputs = planner.inputs[line.member]
    for index, (node, domain) in enumerate(zip(call.args, inputs.domains.values(), strict=False)):
        with suppress(ValueError):
            value = ast.literal_eval(node)
            smaller = (
                v for v in simpler(value) if domain.holds(v, domain) and size(v) < size(value)
            )
            for other in islice(smaller, 0 if inputs.assumptions else 4):
                call.args[index] = ast.Name(showing.source(other))
                yield ast.unparse(tree)
            call.args[index] = node


def _weight(script: Script) -> tuple[int, float]:
    nodes = (node for line in script for node in ast.walk(ast.parse(line.source)))
    return size([node.value for node in nodes if isinstance(node, ast.Constant)])
