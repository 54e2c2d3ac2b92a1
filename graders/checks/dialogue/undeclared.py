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
    from graders.checks.dialogue.questions import learn_questions
    from graders.checks.dialogue.repertoire import more_cases
    from graders.checks.dialogue.stage import Stage
    from graders.checks.dialogue.variation import Varier

    stage = Stage(solution, ProgramSpec())
    takes = [take for take in map(stage.play, runs) if not take.dialogue.is_broken]
    cases = [take.case for take in takes]
    if takes:
        stage.set_examples(takes[:8])
        stage.adopt(learn_questions(stage))
        stage.set_examples([stage.named(take) for take in takes])
        cases = [take.case for take in stage.examples]
        cases += more_cases(Varier(stage, 0), cases, _EXPLORED, 0)
    return habits.learn([_labelled(case, stage.literals) for case in cases], stage.literals)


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
