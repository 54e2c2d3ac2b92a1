"""One program's checks: each runs once, on demand, and whatever happens becomes its result."""

import hashlib
import traceback
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from msgspec import Struct

from graders.checks import failures, structure
from graders.checks.context import Context
from graders.checks.verdicts import Faults, Undecided, Verdict
from graders.course import checks as kinds
from graders.course.model import translations
from graders.errors import GraderError, InputError, is_out_of_room
from graders.oracle import NotFrozen, Oracle
from graders.results import CheckResult, Finding, Status, say
from graders.running.program import OutOfPatience, Program

if TYPE_CHECKING:
    from graders.checks.subject import Subject

T = TypeVar("T")


class _Kind(Struct, frozen=True):
    module: str
    """Under `graders.checks`, and imported only when an exercise has such a check."""
    function: str = "faults"
    surveyed: int | None = None
    """How many cases are enough to tell one known mistake from another."""


_KINDS: dict[type, _Kind] = {
    kinds.Check: _Kind("runs.wording_check"),
    kinds.TranscriptsCheck: _Kind("runs.games", "transcript_faults", 1),
    kinds.GamesCheck: _Kind("runs.games", "game_faults", 7),
    kinds.RunsCheck: _Kind("runs.checks"),
    kinds.CallsCheck: _Kind("calls.suites"),
    kinds.ObjectsCheck: _Kind("calls.suites"),
    kinds.PythonCheck: _Kind("custom.plans"),
    kinds.PytestCheck: _Kind("pytests.plans"),
}


class Schedule:
    def __init__(
        self, student: Program, oracle: Oracle, *, shrinks: bool = True, is_hasty: bool = False
    ) -> None:
        """`is_hasty` is for a mutant, which is allowed little more work than the solution."""
        self.student, self.oracle, self.shrinks, self.is_hasty = student, oracle, shrinks, is_hasty
        self.checks = {check.id: check for check in student.exercise.spec.checks}
        # Imported now, while the host is still starting.
        for kind in _KINDS.keys() & map(type, self.checks.values()):
            import_module(f"graders.checks.{_KINDS[kind].module}")
        self._results: dict[str, CheckResult] = {}
        self._running: list[str] = []
        self.has_failed = False
        """Whether the report has a failure already. A check that another asks about may not be in it."""
        self._shared: dict[Hashable, object] = {}

    def result(self, check_id: str) -> CheckResult:
        """A check may ask for another's. It runs on demand, so `--only` changes no verdict."""
        if check_id not in self._results:
            if check_id not in self.checks:
                raise GraderError(f"no check is called {check_id}")
            if self.is_running(check_id):
                raise GraderError(f"{check_id} depends on itself")
            self._results[check_id] = self._judge(self.checks[check_id])
        self.has_failed |= not self._running and self._results[check_id].status == "failed"
        return self._results[check_id]

    def subject(self, key: str) -> "Subject[Any]":
        """This program's side of one of the spec's `functions` or `classes`, or of `program`."""
        if key not in self.student.exercise.spec.entries:
            from graders.checks.runs import checks

            return checks.subject_of(self)
        from graders.checks.calls.suites import subject_of

        return self.shared(subject_of, key)

    def subjects_in_question(self) -> "dict[str, Subject[Any]]":
        """Those that are graded, and on which the teacher may be asked."""
        exercise = self.student.exercise
        graded = {key for c in self.checks.values() if not c.disabled for key in c.subjects}
        asked = [] if exercise.is_kit else exercise.spec.in_question
        return {key: self.subject(key) for key in asked if key in graded}

    def is_judged(self, check_id: str) -> bool:
        return check_id in self._results

    def is_running(self, check_id: str) -> bool:
        return check_id in self._running

    def is_counted_in(self, check_ids: Iterable[str]) -> bool:
        """Whether one of these checks has failed, before any of them that is waiting for this one."""
        for check_id in check_ids:
            if self.is_running(check_id):
                return False
            if self.checks[check_id].counts and self.result(check_id).status == "failed":
                return True
        return False

    def shared(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(schedule, *arguments)`, made once for all the checks of this program."""
        if (key := (make, *arguments)) not in self._shared:
            self._shared[key] = make(self, *arguments)
        return cast(T, self._shared[key])

    def survey(self, check_id: str) -> list[str]:
        """A digest of each of a check's faults, and an empty one for each case that it passes."""
        check, digests = self.checks[check_id], []
        with (
            suppress(Verdict, OutOfPatience, NotFrozen),
            self._faults(Context(check, self, wants_all=True)) as faults,
        ):
            for fault in islice(faults, _KINDS.get(type(check), _Kind("")).surveyed):
                behaviour = repr(fault and fault.behaviour).encode(errors="replace")
                digests.append(hashlib.sha256(behaviour).hexdigest()[:12] if fault else "")
        return digests

    @contextmanager
    def _faults(self, context: Context[Any]) -> Iterator[Faults]:
        if isinstance(context.check, kinds.ManualCheck):
            raise Undecided(Finding(summary=say("run.manual")))
        kind = _KINDS[type(context.check)]
        self._running.append(context.check.id)
        try:
            yield getattr(import_module(f"graders.checks.{kind.module}"), kind.function)(context)
        finally:
            self._running.pop()

    def _judge(self, check: kinds.Check) -> CheckResult:
        status, finding = self._verdict(Context(check, self))
        if status == "failed" and (own := structure.own_interface(self.student)):
            status, finding = "undecided", own
        # The program may well be right on the student's own system.
        if status == "failed" and finding and finding.kind == "unavailable":
            status = "undecided"
        if status == "skipped" and (why := failures.unavailable(self.student)):
            status, finding = "undecided", why
        # A hint is about the rule, which is beside the point when the program never gets to it.
        is_early = not finding or finding.error or finding.kind in ("missing", "beforehand")
        has_hint = status == "failed" and not is_early
        return CheckResult(
            id=check.id,
            title=translations(check.title),
            status=status,
            max_score=check.points,
            finding=finding,
            hidden=check.hidden,
            hint=translations(check.hint) if check.hint and has_hint else None,
        )

    def _verdict(self, context: Context[Any]) -> tuple[Status, Finding | None]:
        try:
            with self._faults(context) as faults:
                fault = next(filter(None, faults), None)
                return ("failed", fault.explain()) if fault else ("passed", context.remark)
        except Verdict as verdict:
            return verdict.status, verdict.finding
        except OutOfPatience:
            return "skipped", Finding(summary=say("run.gave-up"), cause="gave-up")
        except NotFrozen:
            return "undecided", Finding(summary=say("run.not-frozen"), cause="not-frozen")
        except InputError:
            raise
        except Exception as error:
            if is_out_of_room(error):
                raise
            frame = traceback.extract_tb(error.__traceback__)[-1]
            detail = f"{type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno})"
            return "error", Finding(summary=say("run.grader-fault"), error=detail, cause=detail)
