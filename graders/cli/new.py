from pathlib import Path

import click

from graders.cli import options


@click.command("new")
@click.argument("exercise_id", metavar="ID")
@options.course
@options.lang
def command(exercise_id: str, folder: Path | None, lang: str | None) -> None:
    """Create a small, complete exercise in the course at --course (by default, here)."""
    from graders.authoring.scaffolding import create
    from graders.report.words import command_line

    folder = folder or Path()
    for name in create(folder, exercise_id):
        click.echo(f"Created {folder / name}")
    click.echo(f"Next: {command_line('grade', 'verify', exercise_id, '--course', str(folder))}")
