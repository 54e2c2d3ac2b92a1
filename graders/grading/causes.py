"""Tells where to look for a wrong result in a dialogue, and which failures share a cause.

The failing runs are played again with tracing, beside runs that went right. No verdict changes.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import structs

from graders.checks import failures
from graders.checks.schedule import Schedule
from graders.checks.witnesses import Witnesses
from graders.course.checks import CallsCheck, Check
from graders.grading.replays import Replay, SourceLine, place_at, replayed
from graders.results import CheckResult, Clue, Finding, say
from graders.running.dialogue import Run
from graders.running.program import OutOfPatience

_WORDING = "wording"
_MAX_WITNESSES = 60
_MAX_SUSPECTS = 8
"""More lines than this are a part of the program that no right run tried, and no clue."""
_MAX_QUOTED, _NEAR = 2, 3
_LUCKY_RUNS, _RUNS_PER_LUCKY_ONE = 2, 10
"""A faulty line may do no harm in a few runs, as a wrong rate does to a stake of 0."""


@dataclass
class _Cause:
    """The failures that one fault may explain."""

    checks: list[str]
    suspects: set[SourceLine] = field(default_factory=set)
    """Lines that all of these runs reach, and next to no right one."""
    signs: set[object] = field(default_factory=set)
    """Without such lines, what the failures have in common: how and where they show."""


def located(results: list[CheckResult], schedule: Schedule) -> list[CheckResult]:
    # Each replay of a hang would cost a whole time limit.
    if schedule.student.has_hung or schedule.student.never_started:
        return results
    lost = (r for r in results if r.status in ("failed", "skipped"))
    failed = {r.id: r.finding for r in lost if r.finding}
    with suppress(OutOfPatience):
        failed = _Inquiry(failed, schedule).findings()
    return [structs.replace(r, finding=failed[r.id]) if r.id in failed else r for r in results]


class _Inquiry:
    def __init__(self, failed: dict[str, Finding], schedule: Schedule) -> None:
        self._failed, self._student = failed, schedule.student
        self._functions = {
            name: check_id
            for check_id in reversed(failed)
            if (name := _function_of(schedule.checks[check_id]))
            if schedule.result(check_id).status == "failed"
        }
        self._replays = {
            check_id: replay
            for check_id, finding in failed.items()
            if finding.dialogue and not (finding.places or finding.error)
            if (replay := replayed(finding, self._student, list(self._functions)))
        }
        self._right_runs = 0
        self._reached_rightly: Counter[SourceLine] = Counter()
        self._hear(schedule.shared(Witnesses).runs)

    def findings(self) -> dict[str, Finding]:
        found = dict(self._failed)
        for cause in self._causes():
            function = self._blamed_function(cause)
            lead = self._functions.get(function) or cause.checks[0]
            for check_id in self._replays.keys() & cause.checks:
                found[check_id] = self._with_clues(check_id, cause, function)
            for check_id in (lead, *cause.checks):
                name = self._failed[lead].cause or f"as:{lead}"
                found[check_id] = structs.replace(found[check_id], cause=name)
        return found

    def _hear(self, witnesses: Sequence[Run]) -> None:
        """Counts the right runs that reach each line, for as long as any line is suspect."""
        lines = {line for i, t in self._replays.items() if i != _WORDING for line in t.reached}
        runs = {repr(run): run for run in witnesses if lines}.values()
        # Long runs reach the most, and so clear the most lines soonest.
        for run in sorted(runs, key=lambda run: -len(run.lines))[:_MAX_WITNESSES]:
            if all(self._reached_rightly[line] > _LUCKY_RUNS for line in lines):
                return
            again = self._student.run(run, sites=False, trace=True, printers=False)
            self._reached_rightly.update(again.reached)
            self._right_runs += 1

    def _suspects(self, replay: Replay) -> set[SourceLine]:
        """The lines that are rarest in right runs. Those that ran just before the fault go first."""
        tolerated = min(_LUCKY_RUNS, self._right_runs // _RUNS_PER_LUCKY_ONE)
        latest, counts = replay.reached - replay.earlier, self._reached_rightly
        tries = (
            [(latest, 0), (replay.reached, 0), (latest, tolerated)] if self._right_runs > 1 else []
        )
        found = ({line for line in lines if counts[line] <= most} for lines, most in tries)
        suspects = next(filter(None, found), set())
        # Where even the line that prints is untried, whatever leads to it is untried too.
        if (printer := replay.printed_by) and printer in suspects:
            suspects = {
                s for s in suspects if s[0] == printer[0] and abs(s[1] - printer[1]) <= _NEAR
            }
        return suspects if len(suspects) <= _MAX_SUSPECTS else set()

    def _suspects_by_check(self, replays: dict[str, Replay]) -> dict[str, set[SourceLine]]:
        suspects = {check_id: self._suspects(replay) for check_id, replay in replays.items()}
        for check_id, replay in replays.items():
            # Lines that ran earlier are no clue, if the same output goes wrong without them.
            alike = (t for t in replays.values() if t.printed_by == replay.printed_by and t.reached)
            if suspects[check_id] <= replay.earlier:
                suspects[check_id].intersection_update(*(t.reached for t in alike))
        return suspects

    def _causes(self) -> list[_Cause]:
        causes: list[_Cause] = []
        replays = {i: replay for i, replay in self._replays.items() if i != _WORDING}
        suspects = self._suspects_by_check(replays)
        for check_id in sorted(replays, key=lambda i: (not suspects[i], len(suspects[i]))):
            lines, replay = suspects[check_id], replays[check_id]
            signs = {self._failed[check_id].cause, replay.printed_by} - {"", None}
            fitting = (
                c
                for c in causes
                if c.suspects & lines
                or (not lines and c.signs & signs and c.suspects <= replay.reached)
            )
            if not (cause := next(fitting, None)):
                causes.append(cause := _Cause([], lines))
            cause.checks.append(check_id)
            cause.suspects = cause.suspects & lines or cause.suspects
            cause.signs |= signs
        self._add_crashes(causes)
        return causes + [_Cause([_WORDING])] * (_WORDING in self._replays)

    def _add_crashes(self, causes: list[_Cause]) -> None:
        """A question that should not have been asked often crashes on the answer to another."""
        for check_id, finding in self._failed.items():
            if finding.places and check_id not in self._replays:
                line = finding.places[-1].file, finding.places[-1].line
                for cause in [c for c in causes if line in c.signs][:1]:
                    cause.checks.append(check_id)

    def _blamed_function(self, cause: _Cause) -> str:
        """One that fails its own check, and that all these runs call just before going wrong."""
        replays = [self._replays[i] for i in cause.checks if i in self._replays and i != _WORDING]
        called = (f for f in self._functions if replays and all(f in t.callees for t in replays))
        return next(called, "")

    def _with_clues(self, check_id: str, cause: _Cause, function: str) -> Finding:
        finding, replay, student = self._failed[check_id], self._replays[check_id], self._student
        clues = []
        for line in sorted(cause.suspects - {replay.printed_by})[:_MAX_QUOTED]:
            right = self._reached_rightly[line]
            why = say(
                "clue.few-runs" if right else "clue.no-run", right=right, runs=self._right_runs
            )
            clues += [Clue(p, why) for p in failures.locate([place_at(*line, student)], student)]
        printers = failures.locate([replay.printer] if replay.printer else [], student)
        clues += [Clue(place, say("clue.prints")) for place in printers]
        notes = [say("clue.function", name=student.own_name(function))] if function else []
        return structs.replace(finding, clues=clues, notes=[*finding.notes, *notes])


def _function_of(check: Check) -> str:
    return check.calls if isinstance(check, CallsCheck) else ""
