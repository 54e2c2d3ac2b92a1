"""`grade verify --mutants`: the edits of the reference that would still get full marks."""

import difflib
import multiprocessing
import multiprocessing.util
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.util import decode_source

from msgspec import structs

from graders import submission
from graders.authoring.mutants import mutants
from graders.authoring.verification import Claim
from graders.course.document import Document
from graders.course.model import Exercise
from graders.course.records import Section
from graders.grading import Grader
from graders.submission import Submission

_grader: Grader


class Harmless(Section, frozen=True, kw_only=True):
    """Survivors that are right programs: all those in these functions, or with these lines."""

    why: str
    functions: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()


def verify(exercise: Exercise, seed: int, sandbox: str) -> Iterator[Claim]:
    harmless = Document(exercise.spec_folder / "survivors.yaml").load_if_present(
        tuple[Harmless, ...]
    )
    reference = submission.reference(exercise)
    sources = {name: decode_source(data) for name, data in reference.own_sources().items()}
    made = [(name, mutant) for name, source in sources.items() for mutant in mutants(source)]
    programs = (
        structs.replace(reference, files=reference.files | {name: mutant.source.encode()})
        for name, mutant in made
    )
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(None, context, _start, (exercise, seed, sandbox)) as pool:
        caught = list(pool.map(_is_caught, programs))
    holes, explained = [], 0
    for (name, mutant), is_caught in zip(made, caught, strict=True):
        if is_caught:
            continue
        diff = list(
            difflib.unified_diff(
                sources[name].split("\n"), mutant.source.split("\n"), n=0, lineterm=""
            )
        )[2:]
        lines = {line[1:].strip() for line in diff if line[0] in "+-"}
        if any(mutant.function in h.functions or lines.intersection(h.lines) for h in harmless):
            explained += 1
        else:
            holes += [f"{name} {mutant.function}", *diff]
    left = len(made) - sum(caught) - explained
    text = f"{sum(caught)} of {len(made)} mutants are caught, {explained} are listed as harmless"
    if left:
        holes.append("Add a case that catches each, or say in survivors.yaml why it is right.")
    yield Claim(not left, f"{text}, and {left} get full marks", "\n".join(holes))


def _start(exercise: Exercise, seed: int, sandbox: str) -> None:
    global _grader
    # Many mutants loop for ever, and a reference needs nothing like a student's allowance.
    limits = structs.replace(exercise.spec.limits, cpu_seconds=exercise.spec.limits.cpu_seconds / 4)
    exercise = structs.replace(exercise, spec=structs.replace(exercise.spec, limits=limits))
    _grader = Grader(exercise, seed=seed, sandbox=sandbox)
    multiprocessing.util.Finalize(None, _grader.close, exitpriority=0)


def _is_caught(program: Submission) -> bool:
    return _grader.first_loss(program) is not None
