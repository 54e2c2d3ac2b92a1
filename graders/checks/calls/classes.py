"""One of a spec's `classes` against the solution. A fault is laid on one member, and costs once."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks.calls import asking, constraints, consulting, scripts, waiving
from graders.checks.calls.blaming import Run, blame, is_seen_to_work, leaks
from graders.checks.calls.scripts import Line, Script
from graders.checks.calls.sequences import Planner, Uses
from graders.checks.context import Context
from graders.checks.verdicts import Fault, Faults, Skipped, Undecided, doubting
from graders.course.calls import CONSTRUCTOR, Class
from graders.course.checks import ObjectsCheck
from graders.results import Finding, say
from graders.running.program import OutOfPatience, Program
from graders.values import showing
from graders.values.comparing import Rules
from graders.values.shrinking import simpler, size

if TYPE_CHECKING:
    from graders.grading.schedule import Schedule

_SHRINK_ROUNDS, _CANDIDATES = 20, 30
_STEPS = 1_000_000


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
            if graded.spec.unsure and not failing:
                raise doubting(graded.explain(member, None, context.may_shrink), graded.spec.unsure)
            yield Fault(
                _behaviour(blamed[member]),
                partial(graded.explain, member, None, context.may_shrink),
            )
    if breach := constraints.breach(schedule, check.objects, graded.spec):
        yield Fault("breach", lambda: breach)
    if (
        blamed
        and check.part not in ("all", "examples")
        and not is_seen_to_work(check.part, graded.runs, blamed)
    ):
        culprit = next(iter(blamed))
        summary = say("call.cannot-see", name=check.part, other=culprit)
        verdict = Undecided if graded.spec.unsure and not failing else Skipped
        raise verdict(Finding(summary=summary, cause=f"objects:{check.objects}.{culprit}"))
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
            (texts, line.expected.printed)
            for script in uses.examples + uses.sequences
            for texts in [re.findall(r"'[^']*'", " ".join(step.source for step in script))]
            for line in script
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
        self._waived = waived = schedule.student.exercise.waived
        if waived:
            uses = self._oracle.remember(f"waived:{name}", None, partial(self._unwaived, uses))
        super().__init__(schedule.student, uses, self.spec)
        self.examples, self.runs = self.perform(uses.examples), self.perform(uses.sequences)
        self.blamed = blame(self.runs)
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

    def _unwaived(self, uses: Uses) -> Uses:
        """Long sequences stay long: the solution answers them again without their waived lines."""
        name, waived, again = uses.name, self._waived, []
        if not self._oracle.is_frozen:
            planner = self._planner(name)
            planner.uses = uses
            drafts = (
                [line for line in script if waiving.of_line(name, line).isdisjoint(waived)]
                for script in uses.sequences
            )
            again = planner.accepted(list(filter(None, drafts)))
        sequences = sorted(waiving.cut_short(name, again or uses.sequences, waived), key=len)
        examples = waiving.cut_short(name, uses.examples, waived)
        return structs.replace(uses, examples=examples, sequences=sequences)

    def _plan(self, name: str) -> Uses:
        with consulting.blaming_the_solution(self._oracle):
            return self._planner(name).plan(self._oracle.seed)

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
        # Where a look shows the fault, either it or the step before it may be the cause.
        steps = [line.member for line in run.script[: end + 1] if not line.is_probe][-1:]
        suspects = dict.fromkeys([member, *steps, run.script[end].member])
        places = finding.places or [
            place
            for name in suspects
            if name == member or name != CONSTRUCTOR
            for place in constraints.definition(self._schedule, f"{self.uses.name}.{name}")
        ]
        notes = [say("call.shared-state")] if leaks(run) else []
        return structs.replace(
            finding,
            places=places,
            notes=finding.notes + notes,
            cause=f"objects:{self.uses.name}.{member}",
            only_on=waiving.only_in(self.uses.name, member, self.examples + self.runs),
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
        if self._waived and waiving.cut_short(self.uses.name, [run.script], self._waived) != [
            run.script
        ]:
            return None
        return Run(run.script[: end + 1], run.results[: end + 1], {end: run.wrong[end]})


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
