"""Names a known mistake when a program behaves exactly like the reference with that mistake."""

from contextlib import ExitStack, suppress

from msgspec import structs

from graders import submission
from graders.checks.schedule import Schedule
from graders.course.model import Mistake, translations
from graders.oracle import NotFrozen
from graders.results import CheckResult
from graders.running.program import OutOfPatience, Program
from graders.running.sandbox import TRUSTED


class Diagnosis:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._mutants: dict[tuple[str, int], Schedule] = {}
        self._surveys: dict[str, list[str]] = {}
        self._programs = ExitStack()

    def named(self, results: list[CheckResult]) -> list[CheckResult]:
        failed = [
            r.id for r in results if r.status == "failed" and r.finding and r.finding.kind != "hang"
        ]
        if self._schedule.student.never_started:
            return results
        names: dict[str, Mistake] = {}
        with self._programs, suppress(OutOfPatience):
            found: list[tuple[Mistake, int]] = []
            # A mistake already named comes first, as it may explain later checks too.
            for identifying in (True, False):
                for check_id in (i for i in failed if i not in names and i != "wording"):
                    match = next((m for m in found if self._behaves_like(*m, check_id)), None)
                    if not match and identifying and (match := self._identify(check_id)):
                        found.append(match)
                    if match:
                        names[check_id] = match[0]
        return [
            structs.replace(r, mistake=names[r.id].id, hint=translations(names[r.id].hint))
            if r.id in names
            else r
            for r in results
        ]

    def survey_all(self) -> None:
        """Have the oracle learn how each known mistake behaves."""
        for mistake in self._schedule.student.exercise.mistakes:
            for variant in range(len(mistake.forms)):
                with self._programs:
                    for check_id in mistake.checks:
                        self._survey(mistake, variant, check_id)

    def _identify(self, check_id: str) -> tuple[Mistake, int] | None:
        suspects = [
            (mistake, variant)
            for mistake in self._schedule.student.exercise.mistakes
            if check_id in mistake.checks
            for variant in range(len(mistake.forms))
        ]
        for suspect in suspects:
            if self._schedule.oracle.must_compute(_key(*suspect, check_id)):
                self._mutant(*suspect).student.host.warm()  # They all start side by side.
        alike = (s for s in suspects if self._behaves_like(*s, check_id))
        matches = {s[0].id: s for s in alike if not self._is_ruled_out(*s)}
        for mutant in self._mutants.values():
            mutant.student.close()  # Each host takes memory, and restarts if it is needed again.
        return next(iter(matches.values())) if len(matches) == 1 else None

    def _behaves_like(self, mistake: Mistake, variant: int, check_id: str) -> bool:
        schedule = self._schedule
        if check_id not in self._surveys:
            self._surveys[check_id] = schedule.survey(check_id)
        try:
            theirs = self._survey(mistake, variant, check_id)
        except NotFrozen:
            return False
        return any(theirs) and theirs == self._surveys[check_id]

    def _is_ruled_out(self, mistake: Mistake, variant: int) -> bool:
        """The program is faultless in another check where this mistake would show."""
        schedule = self._schedule
        with suppress(NotFrozen):
            return any(
                schedule.result(check_id).status == "passed"
                and any(self._survey(mistake, variant, check_id))
                and not any(schedule.survey(check_id))
                for check_id in mistake.checks
                if check_id in schedule.checks
            )
        return False

    def _survey(self, mistake: Mistake, variant: int, check_id: str) -> list[str]:
        return self._schedule.oracle.remember(
            _key(mistake, variant, check_id),
            list[str],
            lambda: self._mutant(mistake, variant).survey(check_id),
        )

    def _mutant(self, mistake: Mistake, variant: int) -> Schedule:
        if (mistake.id, variant) not in self._mutants:
            exercise = self._schedule.student.exercise
            source = submission.reference(exercise, edits=mistake.forms[variant])
            program = self._programs.enter_context(Program(source, exercise, TRUSTED))
            self._mutants[mistake.id, variant] = Schedule(
                program, self._schedule.oracle, shrinks=False
            )
        return self._mutants[mistake.id, variant]


def _key(mistake: Mistake, variant: int, check_id: str) -> str:
    return f"mistake:{mistake.id}:{variant}:{check_id}"
