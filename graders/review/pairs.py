"""Two programs side by side, with each shared passage in one colour."""

from graders.batch.cohort import Cohort
from graders.batch.grade.answers import Answers
from graders.batch.settle.marks import Row
from graders.report.source_code import Listing
from graders.similarity import Span, passages

_COLOURS = 4


def sides(
    cohort: Cohort, answers: Answers, index: int, one: Row, other: Row
) -> list[tuple[Row, list[Listing]]]:
    """`index` is the exercise's place in the task."""

    def side(row: Row, spans: list[Span]) -> tuple[Row, list[Listing]]:
        texts = cohort.code(row, row.parts[index])
        files = {name: Listing.of(name, text) for name, text in texts.items()}
        for number, span in enumerate(spans):
            lines = range(span.first, span.last + 1)
            files[span.file].marks |= dict.fromkeys(lines, f"shared-{number % _COLOURS}")
        return row, list(files.values())

    exercise_id = cohort.task.exercises[index].id
    first, second = (answers.program(row.parts[index].result, exercise_id) for row in (one, other))
    shared = passages(first, second, cohort.likeness(index)) if first and second else []
    return [side(one, [p.one for p in shared]), side(other, [p.other for p in shared])]
