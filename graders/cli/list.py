from pathlib import Path

import click

from graders.cli import options


@click.command("list")
@options.course
@options.lang
def command(folder: Path | None, lang: str | None) -> None:
    """List the exercises."""
    from graders.cli.output import echo
    from graders.course.model import translations
    from graders.messages import translated

    course, lang = options.open_course(folder, lang)
    column = max(map(len, course.ids)) + 2
    for exercise in course.exercises():
        title = translated(translations(exercise.spec.title), lang)
        languages = "Python, Java" if exercise.spec.java_entry else "Python"
        echo(f"{click.style(exercise.id.ljust(column), bold=True)}{title} ({languages})")
