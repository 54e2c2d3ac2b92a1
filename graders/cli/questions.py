from pathlib import Path
from typing import TYPE_CHECKING

import click

from graders.cli import options

if TYPE_CHECKING:
    from graders.questions.interview import Interview


@click.command("questions")
@click.argument("out", metavar="[RESULTS]", required=False, type=click.Path(path_type=Path))
@options.exercise
@click.option("--yes", multiple=True, metavar="Q", help="Answer yes to the question with this id.")
@click.option("--no", multiple=True, metavar="Q", help="Answer no.")
@click.option("--undo", multiple=True, metavar="Q", help="Take an answer back.")
@click.option(
    "--trust", is_flag=True, help="Let inputs like the examples count without a question."
)
@click.option(
    "--format", "shape", type=click.Choice(["text", "json"]), help="List, and do not ask."
)
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="How many to regrade at once."
)
@click.option("--scheduler", metavar="ADDRESS", help="Regrade on this Dask cluster.")
@options.course
@options.lang
@options.sandbox
def command(
    out: Path | None,
    exercise_id: str | None,
    yes: tuple[str, ...],
    no: tuple[str, ...],
    undo: tuple[str, ...],
    trust: bool,
    shape: str | None,
    jobs: int | None,
    scheduler: str | None,
    folder: Path | None,
    lang: str | None,
    sandbox: str,
) -> int:
    """Say which inputs the statement allows, for a graded class or for a new exercise.

    Answers are stored with the exercise, in answers.yaml. Marks follow at once.
    """
    import json

    from graders.cli import interview as terminal
    from graders.cli.output import echo
    from graders.pinned import require_pinned
    from graders.report.questions import as_json
    from graders.report.words import Words

    require_pinned()
    if bool(out) == bool(exercise_id):
        raise click.UsageError("Give a results folder, or else --exercise.")
    if len({*yes, *no, *undo}) < len({*yes}) + len({*no}) + len({*undo}):
        raise click.UsageError("Give one answer to each question.")
    if out:
        interview, own_lang = _of_a_class(out, folder, jobs, scheduler, sandbox)
    else:
        interview, own_lang = _of_an_exercise(exercise_id or "", folder, sandbox)
    given = dict.fromkeys(yes, True) | dict.fromkeys(no, False) | dict.fromkeys(undo)
    if given or trust:
        interview.answer(given, trust)
    words = Words(lang or own_lang)
    if shape == "json":
        questions = [*map(as_json, interview.questions)]
        echo(json.dumps({"format": 1, "questions": questions}, indent=1))
    elif shape or given or trust or not terminal.is_attended():
        terminal.show(interview, words)
    else:
        terminal.ask(interview, words)
    return 0


def _of_a_class(
    out: Path, course: Path | None, jobs: int | None, scheduler: str | None, sandbox: str
) -> "tuple[Interview, str]":
    from graders.batch.folder.settings import Request
    from graders.batch.grade.workers import Workers
    from graders.batch.questions import ClassQuestions
    from graders.cli.batch import Voice, progress

    workers, voice = Workers(jobs=jobs, scheduler=scheduler, sandbox=sandbox), Voice(None)
    interview = ClassQuestions(Request(out=out, course=course), workers, progress, voice.whisper)
    return interview, voice.words.lang


def _of_an_exercise(name: str, folder: Path | None, sandbox: str) -> "tuple[Interview, str]":
    from graders.authoring.questions import ExerciseQuestions

    course, lang = options.open_course(folder or Path(), None)
    return ExerciseQuestions(course.root, name, sandbox), lang
