from pathlib import Path

import click

from graders.cli import options


@click.command("start")
@options.exercise_id
@click.argument("target", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--java", is_flag=True, help="Start in Java.")
@options.course
@options.lang
def command(
    exercise_id: str, target: Path | None, java: bool, folder: Path | None, lang: str | None
) -> None:
    """Copy the starter of exercise ID into DIR (by default, ./ID). Never overwrites."""
    from graders import submission
    from graders.cli.output import echo
    from graders.course import statement
    from graders.errors import InputError
    from graders.report.words import Words, command_line

    course, lang = options.open_course(folder, lang)
    exercise, words = course.exercise(exercise_id), Words(lang)
    starter = submission.starter(exercise, "java" if java else "python")
    target = target or Path(exercise_id)
    files = starter.files | {words("start.statement"): statement(exercise, lang).encode()}
    present = [name for name in files if (target / name).exists() or (target / name).is_symlink()]
    if starter.entry in present:
        raise InputError("exists", path=str(target / starter.entry))
    for name, data in files.items():
        if name not in present:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            with (target / name).open("xb") as file:
                file.write(data)
        echo(words("start.kept" if name in present else "start.created", path=str(target / name)))
    entry = str(target / starter.entry)
    course_flag = ["--course", str(folder)] if folder else []
    echo(words("start.next", path=entry, command=command_line("grade", entry, *course_flag)))
