"""The values of transcripts and games where the spec declares none: whatever varies."""

from collections.abc import Sequence

from msgspec import structs

from graders.checks.dialogue import output_profile
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.lines import label
from graders.checks.dialogue.literals import Literals, literals_of
from graders.checks.dialogue.output_profile import OutputProfile
from graders.checks.dialogue.reader import LearntValues
from graders.course.program import ProgramSpec
from graders.oracle import Oracle
from graders.running.dialogue import Run
from graders.running.program import Program

_EXPLORED = 50


class Undeclared:
    def __init__(self, oracle: Oracle, key: str, runs: Sequence[Run]) -> None:
        self._solution = oracle.remember(
            f"values:{key}", OutputProfile, lambda: _learn(oracle.solution, runs)
        )

    def as_read(self, case: Case) -> Case:
        """A question asked again, or a failure, may come with any explanation."""
        case = _labelled(case, self._solution.literals)
        asked = case.questions
        again = [at for at in range(1, len(asked)) if asked[at] == asked[at - 1]]
        return structs.replace(case, refused=again + [len(asked)] * bool(case.status))

    def reader(self, student: Program) -> LearntValues:
        return LearntValues(
            (self._solution, output_profile.unknown(literals_of(student.submission.files)))
        )


def _learn(solution: Program, runs: Sequence[Run]) -> OutputProfile:
    """Plays these runs and others like them, to see what changes."""
    from graders.checks.runs.inputs import Inputs
    from graders.checks.runs.reference import Reference
    from graders.checks.runs.search import bred_from

    reference = Reference(solution, ProgramSpec(ask=True))
    shown = [one for one in map(reference.play, runs) if not one.dialogue.is_broken]
    cases = [one.case for one in shown]
    if shown:
        reference.learn(shown[:8])
        cases = [reference.play(case.run).case for case in cases]
        cases += bred_from(Inputs(reference, {}), _EXPLORED)
    return output_profile.learn(
        [_labelled(c, reference.literals) for c in cases], reference.literals
    )


def _labelled(case: Case, literals: Literals) -> Case:
    """A transcript knows its questions by their words alone."""
    asked = case.outputs[: -1 if case.ends else None]
    return structs.replace(
        case, questions=[label(text.rstrip(), literals) or "?" for text in asked]
    )
