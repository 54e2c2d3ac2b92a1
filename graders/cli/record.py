from pathlib import Path

import click

from graders.cli import options


@click.command("record")
@options.exercise_id
@click.option("--name", metavar="NAME", help="The transcript's id.")
@options.course
@options.lang
def command(exercise_id: str, name: str | None, folder: Path | None, lang: str | None) -> None:
    """Play the reference of ID, and add the run to its transcripts. Ctrl-D stops at a question."""
    from graders.authoring.recording import record
    from graders.course import BUNDLED
    from graders.errors import InputError

    exercise = options.open_course(folder, lang)[0].exercise(exercise_id, draft=True)
    if exercise.root == BUNDLED and (folder is None or folder.resolve() != BUNDLED):
        raise InputError("needs-course")
    path, name = record(exercise, name)
    click.echo(f"\nSaved as `{name}` in {path}.")
    click.echo(f"To give it points, add it to a check in exercise.yaml: transcripts: [{name}]")
