from pathlib import Path

import click

from graders.cli import options


@click.command("play")
@options.exercise_id
@click.argument("arguments", nargs=-1, metavar="[-- ARGUMENT...]")
@options.course
@options.lang
def command(
    exercise_id: str, arguments: tuple[str, ...], folder: Path | None, lang: str | None
) -> int:
    """Run the reference solution of exercise ID at this terminal, with its data files."""
    from graders import submission
    from graders.checks.dialogue.cases import text_of
    from graders.course import content_files
    from graders.course.program import DATA_FOLDER
    from graders.report.words import Words
    from graders.running.direct import given_files, run_directly

    course, lang = options.open_course(folder, lang)
    exercise = course.exercise(exercise_id)
    data = content_files(exercise.spec_folder / DATA_FOLDER) | given_files(arguments)
    status, written = run_directly(submission.reference(exercise), arguments, data)
    for name, content in written.items():
        click.echo(f"\n{Words(lang)('record.wrote', name=name)}\n{text_of(content).rstrip()}")
    return status
