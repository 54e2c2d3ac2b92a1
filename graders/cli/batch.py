import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from graders.cli import options

T = TypeVar("T")
_LISTED = 12


@click.command("batch")
@click.argument("source", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the results go.",
)
@options.exercise
@click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A worksheet, gradebook or class list.",
)
@click.option("--column", metavar="NAME", help="The roster's column to fill in.")
@click.option(
    "--scale",
    type=click.FloatRange(0, 10_000, min_open=True),
    metavar="N",
    help="Export marks out of N.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many at once. By default, one per core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@options.course
@options.lang
@options.seed
@options.sandbox
def command(folder: Path | None, lang: str | None, **given: Any) -> int:
    """Grade the class in SOURCE, a folder or a zip. Run it again to resume, or to apply overrides."""
    from graders.batch.run import Request, run
    from graders.cli.output import echo, width
    from graders.report.layout import wrap
    from graders.report.words import Words

    course, lang = options.open_course(folder, lang)
    words, request = Words(lang), Request(course=course, lang=lang, **given)

    def say(text: str, indent: str = "", **look: object) -> None:
        echo("\n".join(wrap(text, width(), indent, **look)))

    rows = run(request, _progress, lambda phrase: say(words(phrase)))
    waiting = [row for row in rows if row.flags]
    final = sum(row.mark is not None for row in rows)
    say(words("batch.done", total=len(rows), final=final, waiting=len(waiting)), bold=True)
    for code in dict.fromkeys(code for row in waiting for code in row.flags):
        names = [row.name for row in waiting if code in row.flags]
        listed = ", ".join(names[:_LISTED]) + (", …" if names[_LISTED:] else "")
        heading = words(f"queue.{code}" if f"queue.{code}" in words else "queue.other", code=code)
        say(
            words("batch.group", heading=heading, count=len(names), names=listed), "  ", fg="yellow"
        )
    say(words("batch.open", path=str(request.out / "index.html")))
    return 3 if any(row.work and row.work.outcome.is_fault for row in rows) else 0


def _progress(items: Iterable[T], count: int) -> Iterable[T]:
    with click.progressbar(
        items, count, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield from bar
