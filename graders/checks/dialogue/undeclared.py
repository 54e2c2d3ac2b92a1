"""The values of transcripts and games where the spec declares none: whatever varies."""

from collections.abc import Sequence

from msgspec import structs

from graders.checks.dialogue import habits
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.habits import Habits
from graders.checks.dialogue.judge import slip_of
from graders.checks.dialogue.lines import label
from graders.checks.dialogue.literals import Literals, literals_of
from graders.checks.dialogue.meanings import Synonyms
from graders.checks.dialogue.reader import Reading
from graders.course.program import ProgramSpec
from graders.results import Finding
from graders.running.dialogue import Dialogue, Run
from graders.running.program import Program

_EXPLORED = 50


def learn_values(solution: Program, runs: Sequence[Run]) -> Habits:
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
    return habits.learn([_labelled(c, reference.literals) for c in cases], reference.literals)


def _labelled(case: Case, literals: Literals) -> Case:
    """A transcript knows its questions by their words alone."""
    asked = case.outputs[: -1 if case.ends else None]
    return structs.replace(
        case, questions=[label(text.rstrip(), literals) or "?" for text in asked]
    )


class UndeclaredValues:
    def __init__(self, solution: Habits, student: Program) -> None:
        self._solution, self._files = solution, student.submission.files
        self._synonyms = Synonyms(student.exercise.spec.synonyms)

    def fault(self, case: Case, run: Dialogue, step: int) -> Finding | None:
        case = _labelled(case, self._solution.literals)
        asked = case.questions
        again = [at for at in range(1, len(asked)) if asked[at] == asked[at - 1]]
        # A question asked again may come with any explanation.
        case = structs.replace(case, refused=again + [len(asked)] * bool(case.status))
        outputs = [*map(self._synonyms.applied, run.outputs[: step + 1])]
        has_ended = step == len(run.outputs) - 1 and not run.is_waiting
        student = structs.replace(case, outputs=outputs, status=0 if has_ended else None)
        parts = [*case.parts()][step], [*student.parts()][step]
        own = habits.unknown(literals_of(self._files))
        difference = Reading(parts, (case, student), (self._solution, own)).difference
        return slip_of(difference, parts[0]).finding if difference else None
