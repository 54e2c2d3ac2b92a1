from pathlib import Path
from typing import TYPE_CHECKING

import click

from graders.cli import options

if TYPE_CHECKING:
    from graders.results import Report

FORMATS = ("text", "json")


@click.command("check")
@options.path
@options.exercise
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="text")
@click.option(
    "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write the report here."
)
@click.option("--only", multiple=True, metavar="GLOB", help="Score only the checks with these ids.")
@click.option("--min-score", type=float, metavar="N", help="Exit with 0 from this mark up.")
@click.option("--verbose", "-v", is_flag=True, help="Show every check and every problem.")
@options.course
@options.lang
@options.seed
@options.sandbox
def command(
    path: Path,
    exercise_id: str | None,
    format_name: str,
    output: Path | None,
    only: tuple[str, ...],
    min_score: float | None,
    verbose: bool,
    folder: Path | None,
    lang: str | None,
    seed: int,
    sandbox: str,
) -> int:
    """Grade PATH: a file, a folder, a zip or a notebook."""
    from graders import submission
    from graders.cli.output import deliver, width
    from graders.grading import Grader
    from graders.report import json
    from graders.report.text import TextReport

    course, lang = options.open_course(folder, lang)
    program, exercise = submission.load(path, course, exercise_id)
    with Grader(exercise, seed=seed, sandbox=sandbox) as grader:
        report = grader.grade(program, only)
    if format_name == "json":
        deliver(json.render(report, lang), output)
    else:
        deliver(TextReport(report, lang, width()).render(verbose), output)
    return exit_status(report, min_score)


def exit_status(report: "Report", min_score: float | None) -> int:
    if any(check.status == "error" and check.counts for check in report.checks):
        return 3
    needed = report.max_score if min_score is None else min_score
    if report.score >= needed:
        return 0
    nothing_lost = round(report.score + report.undecided, 4) >= report.max_score
    return 4 if report.undecided and nothing_lost else 1
