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
    """Copy the starter of exercise or assignment ID into DIR (by default, ./ID). Never overwrites."""
    from graders.authoring.handout.packet import require_no_leak, starters, statement_of
    from graders.cli.output import echo
    from graders.errors import InputError
    from graders.report.words import Words, command_line

    folder = folder or options.kit_here(exercise_id)
    course, lang = options.open_course(folder, lang)
    words = Words(lang)
    require_no_leak(course.under(exercise_id))
    files, entries = starters(course.under(exercise_id), "java" if java else None)
    target = target or Path(exercise_id)
    files[words("start.statement")] = statement_of(course, exercise_id, lang).encode()
    present = [name for name in files if (target / name).exists() or (target / name).is_symlink()]
    if set(entries) <= set(present):
        raise InputError("exists", path=str(target / entries[0]))
    for name, data in files.items():
        if name not in present:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            with (target / name).open("xb") as file:
                file.write(data)
        echo(words("start.kept" if name in present else "start.created", path=str(target / name)))
    paths = [str(target / entry) for entry in entries]
    is_whole = exercise_id in course.assignments
    command = ["check", str(target), "--assignment", exercise_id] if is_whole else paths[:1]
    command += ["--course", str(folder)] if folder else []
    key = "start.next-all" if is_whole else "start.next"
    echo(words(key, path=", ".join(paths), command=command_line("grade", *command)))
