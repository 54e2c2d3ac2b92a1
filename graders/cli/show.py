import sys
from pathlib import Path

import click

from graders.cli import options


@click.command("show")
@options.exercise_id
@options.course
@options.lang
def command(exercise_id: str, folder: Path | None, lang: str | None) -> None:
    """Print the statement of exercise or assignment ID. Piped, it stays Markdown."""
    from graders.authoring.handout.packet import statement_of

    course, lang = options.open_course(folder or options.kit_here(exercise_id), lang)
    text = statement_of(course, exercise_id, lang)
    if not sys.stdout.isatty():
        click.echo(text, nl=False)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(text, code_theme="ansi_dark"), width=min(console.width, 100))
