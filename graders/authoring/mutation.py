"""`grade verify --mutants`: the edits of the reference that would still get full marks."""

import difflib
import multiprocessing
import multiprocessing.util
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from msgspec import structs

from graders import languages, submission
from graders.authoring.inference.strengthening import is_fair_game, scope_of
from graders.authoring.mutants import mutants
from graders.authoring.verification import Claim
from graders.course.checks import CallsCheck, ObjectsCheck
from graders.course.document import Document
from graders.course.model import Exercise
from graders.course.records import Section
from graders.grading import Grader
from graders.languages.routines import routines_of
from graders.results import as_phrase, say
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
    language = languages.of(reference.entry)
    sources = {name: language.text(data) for name, data in reference.own_sources().items()}
    made = [
        (n, mutant) for n, source in sources.items() for mutant in mutants(source, language.name)
    ]
    if all(isinstance(check, CallsCheck | ObjectsCheck) for check in exercise.spec.checks):
        routines = routines_of(reference)
        scope = set().union(*(scope_of(routines, name) for name in exercise.spec.called_names))
        made = [(n, m) for n, m in made if is_fair_game(m, sources[n], scope)]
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
    text = say("verify.mutants", caught=sum(caught), total=len(made), harmless=explained, left=left)
    advice = [say("verify.mutants-advice")] if left else []
    yield Claim(not left, text, [*map(as_phrase, holes), *advice])


def _start(exercise: Exercise, seed: int, sandbox: str) -> None:
    global _grader
    # Many mutants loop for ever, and a reference needs nothing like a student's allowance.
    limits = structs.replace(exercise.spec.limits, cpu_seconds=exercise.spec.limits.cpu_seconds / 4)
    exercise = structs.replace(exercise, spec=structs.replace(exercise.spec, limits=limits))
    _grader = Grader(exercise, seed=seed, sandbox=sandbox)
    multiprocessing.util.Finalize(None, _grader.close, exitpriority=0)


def _is_caught(program: Submission) -> bool:
    return _grader.first_loss(program) is not None
