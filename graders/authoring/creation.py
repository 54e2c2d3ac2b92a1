"""`grade new --from`: a verified exercise, or nothing at all."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from graders.authoring import (
    also,
    first_draft,
    mutants,
    sample,
    solution,
    summary,
    verification,
)
from graders.authoring.request import Request, Told
from graders.authoring.revision import origin
from graders.authoring.revision.earlier import Earlier, files_of
from graders.authoring.revision.publication import publish
from graders.authoring.solution import Given
from graders.course import Course, write_files
from graders.errors import InputError
from graders.oracle import consult
from graders.questions.sheet import store
from graders.results import Phrase, joined, say
from graders.running.sandbox import keeping_warm


def create(request: Request, progress: Callable[[Phrase], None]) -> Told:
    name, course = request.exercise_id, request.course
    sample.require_id(name)
    earlier = Earlier.of(course, name)
    given = solution.read(request, known_as=earlier.exercise.spec.entry if earlier else "")
    if earlier:
        given = structs.replace(given, passages=[*given.passages, *earlier.added_examples()])
    with keeping_warm(), tempfile.TemporaryDirectory(prefix="croupier-") as temporary:
        first, draft = Path(temporary, "first"), Path(temporary, "draft")
        try:
            told = first_draft.write(request, given, first, progress)
            made = files = files_of(first, name)
            if earlier:
                earlier.require_same_subject(Course(first).exercise(name).spec)
                made = earlier.without_added(made)
                files, kept = earlier.merged_with(made)
                told.rest += kept
            write_files(draft, files)
            _strengthen(request, draft, told, progress)
            progress(say("progress.verifying"))
            _verify(request, draft)
        except InputError as error:
            phrase = _in_own_files(error.phrase, given, draft, course)
            raise InputError.saying(phrase, error.code) from None
        record = origin.written(course, structs.asdict(request), made)
        files = files_of(draft, name) | {f"specs/{name}/{origin.FILE_NAME}": record}
    publish(course, earlier.files if earlier else {}, files)
    return told


def _verify(request: Request, draft: Path) -> None:
    exercise = Course(draft).exercise(request.exercise_id)
    for claim in verification.verify(exercise, 0, request.sandbox, request.lang, is_new=True):
        if not claim.holds:
            raise InputError("not-verified", claim=claim.text, detail=joined(claim.details, " "))


def _in_own_files(phrase: Phrase, given: Given, draft: Path, course: Path) -> Phrase:
    """The solution and the draft have other names than their teacher knows them by."""
    values = dict(phrase.values)
    for key, value in phrase.values.items():
        if isinstance(value, Phrase):
            values[key] = _in_own_files(value, given, draft, course)
        elif isinstance(value, str):
            known = given.own_place(value) if key == "place" else value
            values[key] = known.replace(str(draft), str(course))
    return structs.replace(phrase, values=values)


def _strengthen(
    request: Request, draft: Path, told: Told, progress: Callable[[Phrase], None]
) -> None:
    """Takes in the other right programs, and the inputs that it takes to catch mutants."""

    def tick(done: int, total: int) -> None:
        if done % 50 == 0:
            progress(say("progress.mutants", done=done, total=total))

    name = request.exercise_id
    if request.also:
        told.rest += also.take_in(draft, name, request.also, request.sandbox)
    if request.trust:
        store(Course(draft).exercise(name), trust=True)
    exercise = Course(draft).exercise(name)
    with consult(exercise, sandbox=request.sandbox) as oracle:
        told.warnings += [] if exercise.spec.tests else summary.warnings(oracle)
        strength = mutants.search(oracle, tick=tick, of_subjects_alone=True)
        told.rest[:0] = [
            *summary.about_entries(oracle),
            *summary.about_program(oracle),
            *summary.about_mutants(strength),
        ]
        oracle.save()
    if strength.found:
        mutants.keep(exercise, strength.found)
