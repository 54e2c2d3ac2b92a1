import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from graders.cli import options
from graders.cli.output import echo, width
from graders.errors import InputError
from graders.messages import locale_language
from graders.report.layout import wrap
from graders.report.words import Words, command_line
from graders.results import Phrase, as_phrase

if TYPE_CHECKING:
    from graders.batch.cohort import Cohort

T = TypeVar("T")
_LISTED = 12


def _levels(_: click.Context, __: click.Parameter, text: str | None) -> tuple[float, ...] | None:
    try:
        return tuple(map(float, text.split(","))) if text else None
    except ValueError:
        raise click.BadParameter("write numbers with commas between them, such as 8,14.") from None


@click.command("batch")
@click.argument(
    "sources", nargs=-1, metavar="SOURCE...", type=click.Path(path_type=Path, readable=False)
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the results go.",
)
@options.exercise
@click.option("--assignment", metavar="ID", help="Grade this assignment of course.yaml.")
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
    "--levels",
    callback=_levels,
    metavar="N,N",
    help="For a Moodle scale: the marks from which its second, third... labels are given.",
)
@click.option(
    "--forget",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="SOURCE",
    help="Drop a source that an earlier run added.",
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
def command(
    folder: Path | None,
    exercise_id: str | None,
    jobs: int | None,
    scheduler: str | None,
    sandbox: str,
    **given: Any,
) -> int:
    """Grade the class in each SOURCE, a folder or an archive.

    The results folder remembers its sources and settings. Run again to resume, to apply
    overrides.yaml, or to add late work.
    """
    from graders.batch.folder.settings import Request
    from graders.batch.grade.workers import Workers
    from graders.batch.questions import ClassQuestions
    from graders.batch.run import run
    from graders.cli.interview import is_attended, offer, sum_up
    from graders.pinned import require_pinned

    require_pinned()
    if exercise_id and given["assignment"]:
        raise click.UsageError("Give --exercise or --assignment, not both.")
    if click.get_current_context().get_parameter_source("seed") is ParameterSource.DEFAULT:
        given["seed"] = None
    request, voice = Request(course=folder, exercise=exercise_id, **given), Voice(given["lang"])
    workers = Workers(jobs=jobs, scheduler=scheduler, sandbox=sandbox)
    try:
        cohort = run(request, workers, progress, voice.speak)
    except InputError as error:
        # The folder or the course may know the language when the command line does not.
        raise InputError.saying(as_phrase(voice.words(error.phrase)), error.code) from error
    voice.sum_up(cohort, request.out)
    interview = ClassQuestions(request, workers, progress, voice.whisper, cohort)
    if interview.questions and is_attended():
        offer(interview, voice.words)
    elif interview.questions:
        sum_up(interview, voice.words)
    if interview.cohort is not cohort:
        voice.sum_up(interview.cohort, request.out)
    parts = (part for row in interview.cohort.rows for part in row.parts)
    return 3 if any(part.result.outcome.is_fault for part in parts) else 0


class Voice:
    def __init__(self, lang: str | None) -> None:
        self.words = Words(lang or locale_language())

    def speak(self, lang: str) -> Callable[[Phrase], None]:
        self.words = Words(lang)
        return lambda phrase: self._say(self.words(phrase))

    def whisper(self, lang: str) -> Callable[[Phrase], None]:
        """For a folder that is only graded again: just the files that had to be set aside."""
        self.words = Words(lang)
        is_news = ("batch.set-aside", "batch.set-aside-all").__contains__
        return lambda said: click.echo(self.words(said), err=True) if is_news(said.key) else None

    def sum_up(self, cohort: "Cohort", out: Path) -> None:
        words, rows = self.words, cohort.rows
        final = sum(row.mark is not None for row in rows)
        done = words("batch.done", total=len(rows), final=final, waiting=len(cohort.queue))
        self._say(done, bold=True)
        for code, names in _names_by_flag(cohort).items():
            key = f"queue.{code}" if f"queue.{code}" in words else "queue.other"
            listed = ", ".join(names[:_LISTED]) + (", …" if names[_LISTED:] else "")
            line = words(
                "batch.group", heading=words(key, code=code), count=len(names), names=listed
            )
            self._say(line, "  ", fg="yellow")
        self._say(words("batch.open", path=str(out / "index.html")))
        self._say(words("batch.review", command=command_line("grade", "review", str(out))))

    def _say(self, text: str, indent: str = "", **look: Any) -> None:
        echo("\n".join(wrap(text, width(), indent, **look)))


def _names_by_flag(cohort: "Cohort") -> dict[str, list[str]]:
    from graders.batch.settle.agenda import open_flags

    found: dict[str, list[str]] = {}
    awaiting = {row.id for row in cohort.awaiting}
    for row in cohort.rows:
        for code in open_flags(row):
            is_asked = code == "undecided" and row.id in awaiting
            found.setdefault("awaiting" if is_asked else code, []).append(row.name)
    return found


def progress(items: Iterable[T], count: int) -> Iterable[T]:
    with click.progressbar(
        items, count, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield from bar
