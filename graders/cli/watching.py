"""`--watch`: grade again whenever the submission's own files change."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import click
import watchfiles

from graders import submission
from graders.cli.output import echo, width
from graders.course import Course
from graders.errors import InputError
from graders.grading import Grader
from graders.report import changes
from graders.report.words import Words
from graders.results import Report


def keep_grading(
    path: Path,
    course: Course,
    grader: Grader,
    only: Sequence[str],
    show: Callable[[Report], None],
    lang: str,
    quiet: bool,
) -> NoReturn:
    """`quiet` keeps everything but the reports off standard output."""
    words = Words(lang)
    seen: object = None
    previous = None
    # The folder is watched, as editors save by replacing the file. Timeouts catch the rest.
    saves = watchfiles.watch(
        path if path.is_dir() else path.parent,
        recursive=path.is_dir(),
        yield_on_timeout=True,
        rust_timeout=1000,
        ignore_permission_denied=True,
    )
    while True:
        try:
            program = submission.load(path, course, grader.exercise.id)[0]
        except InputError as error:
            if seen != error.code:
                click.echo(words(error.phrase), err=True)
            seen = error.code
        else:
            if seen != (seen := program.own_sources()):
                report = grader.grade(program, only)
                if not quiet:
                    click.clear()
                show(report)
                if previous and not quiet:
                    echo("\n" + changes.render(previous, report, lang, width()))
                click.echo("\n" + words("watch.waiting", path=str(path)), err=True)
                previous = report
        next(saves)
