from pathlib import Path

import click

from graders.cli import options


@click.command("record")
@options.exercise_id
@click.argument("arguments", nargs=-1, metavar="[-- ARGUMENT...]")
@click.option("--name", metavar="NAME", help="The transcript's id.")
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A data file that the program reads, unless an argument names it.",
)
@options.course
@options.lang
def command(
    exercise_id: str,
    arguments: tuple[str, ...],
    name: str | None,
    files: tuple[Path, ...],
    folder: Path | None,
    lang: str | None,
) -> None:
    """Play the reference of ID, or a solution file, and save the run as an example.

    Ctrl-D is the end of input if the program expects one, and otherwise stops at a question.
    """
    from graders import languages
    from graders.authoring.recorder import record, record_solution
    from graders.course import BUNDLED
    from graders.errors import InputError
    from graders.report.words import Words

    course, lang = options.open_course(folder, lang)
    words = Words(lang)
    if exercise_id.endswith(languages.SUFFIXES):
        if not Path(exercise_id).is_file():
            raise InputError("not-found", path=exercise_id)
        path = record_solution(Path(exercise_id), arguments, files)
        click.echo("\n" + words("record.example", path=str(path), solution=exercise_id))
        return
    exercise = course.exercise(exercise_id, draft=True)
    if exercise.root == BUNDLED and (folder is None or folder.resolve() != BUNDLED):
        raise InputError("needs-course")
    path, name = record(exercise, name, arguments, files)
    click.echo(
        "\n" + words("record.transcript" if name else "record.run", path=str(path), name=name)
    )
