"""One of a spec's `classes` in one program. A fault is laid on one member, and costs once."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks import failures
from graders.checks.calls import requests, rules
from graders.checks.calls.blame import Run, blame, is_seen_to_vary, is_seen_to_work, leaks
from graders.checks.calls.scripts import Script, inputs_of
from graders.checks.calls.subject import CallMiss, CallSubject
from graders.checks.subject import COUNTED, UNKNOWN
from graders.course.calls import CONSTRUCTOR, Class, part_of
from graders.languages.routines import reached, routines_of
from graders.oracle.frozen import Case, Suite
from graders.results import Finding, Phrase, say
from graders.running.events import Failure, Result
from graders.running.program import OutOfPatience

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule


class ClassSubject(CallSubject):
    def __init__(self, schedule: "Schedule", key: str, entry: Class, suite: Suite) -> None:
        super().__init__(schedule, key, entry, suite)
        self._methods, self._kind = entry.methods, entry.name or key
        self._has_fixed_steps = bool(entry.steps)
        self._is_free = bool(entry.sequences)
        """Whether the spec allows other scripts than those that it writes."""
        marked = {getattr(c, "part", "") for c in schedule.checks.values() if key in c.entries}
        self._stored = {*entry.attributes} - marked if CONSTRUCTOR in marked else set()
        """Attributes with no check of their own, which goes to whatever last set them."""
        self._blames: dict[tuple[int, ...], tuple[list[Run], dict[str, Run]]] = {}
        self._findings: dict[tuple[str, int], Finding] = {}

    def survey(self) -> list[CallMiss]:
        return [miss for _, _, misses in self.script_runs for miss in misses]

    def differs(self) -> bool:
        """Most mutants fail at once, so the longest scripts go first."""
        usual = [s for s in self.suite.scripts[::-1] if all(c.standing in COUNTED for c in s)]
        for scripts in (usual[:6], usual[6:]):
            for script, results in zip(scripts, self.perform(scripts), strict=True):
                if any(
                    m.difference != UNKNOWN
                    for m in self.script_misses(script, results, range(len(script)))
                ):
                    return True
        return False

    def is_flagrant(self, case: Case, got: Result) -> bool:
        failure = got.error
        is_absent = failure and failure.kind == "AttributeError" and not failure.places
        if is_absent and failure and failure.name == case.part and case.part in self._methods:
            return case.standing in COUNTED
        # The statement may not ask for an overload that no example shows.
        if failure and case.standing != "vouched" and self._is_one_overload(failure):
            return False
        return super().is_flagrant(case, got)

    def _is_one_overload(self, failure: Failure) -> bool:
        has_another = any(text.endswith(")") for text in failure.names)
        return has_another and len(self.suite.signatures.get(failure.name, ())) > 1

    def _blamed(self, misses: list[CallMiss]) -> tuple[list[Run], dict[str, Run]]:
        """The generated runs, as far as these misses go, and who is to blame in them."""
        key = tuple(miss.index for miss in misses)
        if key not in self._blames:
            chosen = {*key}
            runs = [
                _as_far_as(script, results, own, chosen)
                for script, results, own in self.script_runs
                if script and not script[0].is_example
            ]
            self._blames[key] = runs, blame(runs, self._stored, self._callers)
        return self._blames[key]

    @cached_property
    def _callers(self) -> dict[str, set[str]]:
        """For each method, the members that call it, or whose objects are looked at through it."""
        routines, prefix = routines_of(self.student.submission), f"{self._kind}."
        names = [key.removeprefix(prefix) for key in routines if key.startswith(prefix)]
        callers: dict[str, set[str]] = {name: set() for name in names if name != CONSTRUCTOR}
        for caller in callers:
            used = {routine.name for routine in reached(routines, prefix + caller)}
            for name in (name for name in callers if routines[prefix + name].name in used):
                callers[name] |= {caller} - {name}
        makers = {case.part for case in self.cases if self._is_own(case.expected.value)}
        for name in callers:
            callers[name] |= (
                makers if f"{{}}.{name}()" in self.suite.looks.get(self._kind, ()) else set()
            )
        return callers

    def _is_own(self, value: object) -> bool:
        return isinstance(value, dict) and value.get("instance") == self._kind

    def charged(self, part: str, misses: list[CallMiss]) -> list[CallMiss]:
        if not misses:
            return []
        examples = [miss for miss in misses if miss.case.is_example][:1]
        blamed = self._blamed(misses)[1]
        own = [
            m
            for member, run in blamed.items()
            if part in ("all", CONSTRUCTOR if member in self._stored else part_of(member))
            for m in run.wrong.values()
        ]
        if part == "examples" and not self._has_examples:
            return [m for run in blamed.values() for m in run.wrong.values()][:1]
        return (examples if part in ("all", "examples") else []) + own

    @cached_property
    def _has_examples(self) -> bool:
        return any(case.is_example for case in self.cases)

    def hidden_by(self, part: str, misses: list[CallMiss]) -> Finding | None:
        runs, blamed = self._blamed(misses) if misses else ([], {})
        member = next((name for name in self._methods if part_of(name) == part), part)
        if not blamed or part in ("all", "examples", *map(part_of, blamed)):
            return None
        is_lucky = self._is_stub(member) and not is_seen_to_vary(member, runs, blamed)
        if is_seen_to_work(member, runs, blamed) and not is_lucky:
            return None
        culprit = next(iter(blamed))
        other = say("call.constructor") if culprit == CONSTRUCTOR else culprit
        summary = say("call.cannot-see", name=member, other=other)
        return Finding(summary=summary, cause=f"objects:{self.name}.{culprit}")

    def _is_stub(self, member: str) -> bool:
        """A method that reads nothing is right only where a broken one leaves the object as new."""
        routine = routines_of(self.student.submission).get(f"{self._kind}.{member}")
        return bool(routine and not (routine.uses or routine.calls))

    def breach(self) -> Finding | None:
        return rules.forbidden_use(self.schedule, self._kind, self.entry)

    def behaviour(self, charged: list[CallMiss]) -> object:
        """Where all scripts have the same steps, one miss would not tell two mistakes apart."""
        if self._has_fixed_steps:
            return [(own[0].index, own[0].got.value) for _, _, own in self.script_runs if own]
        return [(self.written(miss.index).rpartition("\n")[2], miss.got.value) for miss in charged]

    def explain(self, charged: list[CallMiss], misses: list[CallMiss], may_shrink: bool) -> Finding:
        """An example that fails is told through the member that is to blame, if one is."""
        blamed = self._blamed(misses)[1]
        if not blamed:
            return self._finding(_run_of(charged[0]), "examples")
        own = (member for member, run in blamed.items() if charged[0] in run.wrong.values())
        member = next(own, next(iter(blamed)))
        run = blamed[member]
        key = member, next(iter(run.wrong.values())).index
        if key not in self._findings:
            failure = run.results[len(run.script) - 1].error
            with suppress(OutOfPatience):
                run = self._shrunk(
                    run, member, may_shrink and (not failure or requests.is_exception(failure))
                )
            self._findings[key] = self._finding(run, member)
        return self._findings[key]

    def _finding(self, run: Run, member: str) -> Finding:
        end = run.first_wrong() or 0
        miss = structs.replace(
            run.wrong[end], earlier=run.script[:end], earlier_results=run.results[:end]
        )
        if absent := failures.absent_member(miss.got.error):
            return failures.of_failure(absent, self.student)
        finding = self.script_finding(miss)
        if not finding.calls:
            return finding
        notes = [*finding.notes, *self._advice(run, member)]
        return structs.replace(finding, notes=notes, cause=f"objects:{self.name}.{member}")

    def _advice(self, run: Run, member: str) -> list[Phrase]:
        if not leaks(run):
            return rules.text_identity(self.schedule, f"{self._kind}.{member}")
        own = self.student.language.explain(Failure("shared-state"), "", {})
        return own or [say("call.shared-state")]

    def _shrunk(self, run: Run, member: str, may_shrink: bool) -> Run:
        """Probes can go without asking the solution again, so a kit shrinks that far too."""
        miss = next(iter(run.wrong.values()))
        standings: Collection[str] = (miss.standing, "vouched", *["likely"] * self.is_wrong)

        def first_failure(scripts: list[Script]) -> Run | None:
            for script, results in zip(scripts, self.perform(scripts), strict=True):
                found = self.script_misses(script, results, [miss.index] * len(script))
                first = next((one for one in found if one.is_certain == miss.is_certain), None)
                members = {line.part for line in (*first.earlier, first.case)} if first else set()
                if first and first.standing in standings and member in members:
                    return _run_of(first)
            return None

        if self.student.has_hung and requests.is_stopped(run.results):
            return run
        *earlier, last = run.script
        probes = [[line] for line in earlier if line.is_probe][::-1][:8]
        bare = [
            [line for line in earlier if not line.is_probe or line in kept] + [last]
            for kept in ([], *probes)
        ]
        run = first_failure(bare) or run
        if not (may_shrink and self._is_free) or self.schedule.oracle.is_frozen:
            return run
        from graders.checks.calls.drafts import smaller_scripts
        from graders.checks.shrinker import shrunk

        return shrunk(
            run,
            lambda one: smaller_scripts(self, one.script),
            first_failure,
            tries=400,
            batch=30,
            key=lambda script: repr(inputs_of([script])),
        )


def _as_far_as(
    script: Script, results: list[Result], misses: list[CallMiss], chosen: set[int]
) -> Run:
    """A step that goes wrong, though it does not count, shows nothing to work."""
    wrong = {len(miss.earlier): miss for miss in misses if miss.index in chosen}
    others = (len(miss.earlier) for miss in misses if len(miss.earlier) > max(wrong, default=-1))
    end = next(others, len(results))
    return Run(script[:end], results[:end], wrong)


def _run_of(miss: CallMiss) -> Run:
    script, results = [*miss.earlier, miss.case], [*miss.earlier_results, miss.got]
    return Run(script, results, {len(miss.earlier): miss})
