"""The main program of a mutant. It has the solution's words, so its output needs no reading."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from graders.checks.dialogue.cases import Case, case_of
from graders.checks.dialogue.follower import Outcome, Slip
from graders.checks.dialogue.player import Played
from graders.checks.runs.blame import RunMiss
from graders.checks.runs.subject import COUNTED, ProgramSubject
from graders.checks.runs.ties import is_alike
from graders.checks.subject import is_tried
from graders.results import Finding, say
from graders.tokens import trimmed


class MutantSubject(ProgramSubject):
    def survey(self) -> list[RunMiss]:
        return [*self._missed(c for c in self.cases if is_tried(c) and c.has_result)]

    @cached_property
    def misses(self) -> list[RunMiss]:
        vouched = (case for case in self.cases if case.standing == "vouched")
        if first := next(self._missed(vouched), None):
            return [first]
        return self.survey()

    def differs(self) -> bool:
        """The next mutant is a neighbour, and likely to fall to the same run."""
        recent = self.schedule.oracle.remember("telling runs", None, list[int])
        counted = (case for case in self.cases if case.standing in COUNTED)
        cases = sorted(counted, key=lambda case: (id(case) not in recent, not case.is_example))
        miss = next(self._missed(cases), None)
        recent += [id(miss.case)] if miss else []
        return bool(miss)

    def _missed(self, cases: Iterable[Case]) -> Iterator[RunMiss]:
        for case in cases:
            run = self.student.run(case.run, steps=20 * (case.steps or 0) + 2000, sites=False)
            is_same = [*map(trimmed, run.outputs)] == [*map(trimmed, case.outputs)]
            if not (is_same and is_alike(case, run)):
                steps = list(range(len(run.outputs)))
                outcome = Outcome(case, Played(run, case_of(case.run, run), steps))
                finding = Finding(summary=say("dialogue.wrong-value"))
                yield self._miss(outcome, Slip(finding, steps[-1]))
