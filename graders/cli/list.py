from pathlib import Path

import click

from graders.cli import options


@click.command("list")
@options.course
@options.lang
def command(folder: Path | None, lang: str | None) -> None:
    """List the exercises, and the assignments."""
    from graders import languages
    from graders.authoring.handout.packet import title_of
    from graders.cli.output import echo
    from graders.report.words import Words
    from graders.submission import entries

    course, lang = options.open_course(folder or options.kit_here(), lang)
    column = max(map(len, [*course.ids, *course.assignments])) + 2
    for exercise in course.exercises():
        title = title_of(course, exercise.id, lang)
        written_in = ", ".join(languages.named(language).title for language in entries(exercise))
        echo(f"{click.style(exercise.id.ljust(column), bold=True)}{title} ({written_in})")
    for name, assignment in course.assignments.items():
        title, exercises = title_of(course, name, lang), ", ".join(assignment.weights)
        listed = Words(lang)("assignment.listed", title=title, exercises=exercises)
        echo(click.style(name.ljust(column), bold=True) + listed)
