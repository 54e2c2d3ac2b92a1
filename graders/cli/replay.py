from pathlib import Path

import click

from graders.cli import options


@click.command("replay")
@options.path
@click.argument("check_id", metavar="CHECK")
@click.option("--trace", is_flag=True, help="Show each line that runs, and what it changes.")
@options.exercise
@options.course
@options.lang
@options.seed
@options.sandbox
def command(
    path: Path,
    check_id: str,
    trace: bool,
    exercise_id: str | None,
    folder: Path | None,
    lang: str | None,
    seed: int,
    sandbox: str,
) -> int:
    """Show in full how PATH fails CHECK, with the inputs to type."""
    from graders import languages, submission
    from graders.cli.check import exit_status
    from graders.cli.output import echo, width
    from graders.grading import Grader
    from graders.report.text import TextReport
    from graders.report.words import command_line

    course, lang = options.open_course(folder or options.kit_here(exercise_id, path), lang)
    program, exercise = submission.load(path, course, exercise_id)
    with Grader(exercise, seed=seed, sandbox=sandbox) as grader:
        report = grader.grade(program, [check_id])
    entry = str(submission.on_disk(path, program.entry))
    run = command_line(*languages.named(program.language).command(entry))
    echo(TextReport(report, lang, width()).replay(run, trace))
    return exit_status(report, None)
