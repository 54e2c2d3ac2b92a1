"""`--watch`: grade again whenever the submission's own files change."""

from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

import click
import watchfiles

from graders.cli.output import echo, width
from graders.errors import InputError
from graders.report import changes
from graders.report.words import Words
from graders.results import Report

T = TypeVar("T")


def keep_grading(
    path: Path,
    read: Callable[[], tuple[T, object]],
    show: Callable[[T], Report],
    lang: str,
    quiet: bool,
) -> NoReturn:
    """`read` gives the work, and what must change for `show` to grade it again.

    `quiet` keeps everything but the reports off standard output.
    """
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
            work, sources = read()
        except InputError as error:
            if seen != error.code:
                click.echo(words(error.phrase), err=True)
            seen = error.code
        else:
            if seen != (seen := sources):
                report = show(work)
                if previous and not quiet:
                    echo("\n" + changes.render(previous, report, lang, width()))
                click.echo("\n" + words("watch.waiting", path=str(path)), err=True)
                previous = report
        next(saves)
