from pathlib import Path

import click

from graders.cli import options


@click.command("play")
@options.exercise_id
@options.course
@options.lang
def command(exercise_id: str, folder: Path | None, lang: str | None) -> int:
    """Run the reference solution of exercise ID at this terminal."""
    from graders import submission
    from graders.running.direct import run_directly

    course, _ = options.open_course(folder, lang)
    return run_directly(submission.reference(course.exercise(exercise_id)))
