import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from graders.cli import options

if TYPE_CHECKING:
    from graders.results import Report
    from graders.submission import Submission, Work

T = TypeVar("T")
FORMATS = (
    "text",
    "json",
    "html",
    "markdown",
    "junit",
    "github",
    "gradescope",
    "classroom50",
    "vpl",
)


@click.command("check")
@options.path
@options.exercise
@options.assignment
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="text")
@click.option(
    "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write the report here."
)
@click.option("--only", multiple=True, metavar="GLOB", help="Score only the checks with these ids.")
@click.option("--min-score", type=float, metavar="N", help="Exit with 0 from this mark up.")
@click.option("--verbose", "-v", is_flag=True, help="Show every check and every problem.")
@click.option("--watch", is_flag=True, help="Grade again on each save.")
@options.course
@options.lang
@options.seed
@options.sandbox
def command(
    path: Path,
    exercise_id: str | None,
    assignment_id: str | None,
    format_name: str,
    output: Path | None,
    only: tuple[str, ...],
    min_score: float | None,
    verbose: bool,
    watch: bool,
    folder: Path | None,
    lang: str | None,
    seed: int,
    sandbox: str,
) -> int:
    """Grade PATH: a file, a folder, an archive or a notebook."""
    from graders import submission
    from graders.cli.output import deliver, width
    from graders.running.sandbox import trying_meanwhile

    if output and output.exists() and path.is_file() and output.samefile(path):
        raise click.UsageError("--output would overwrite the program. Choose another file.")
    if assignment_id and (exercise_id or only):
        raise click.UsageError(
            "--assignment grades every exercise: leave out --exercise and --only."
        )
    folder = folder or options.kit_here(assignment_id or exercise_id, path)
    course, lang = options.open_course(folder, lang)
    if exercise_id in course.assignments and not only:
        assignment_id, exercise_id = exercise_id, None
    if course.assignments and not (assignment_id or exercise_id or only):
        from graders.cli.assignment import meant

        assignment_id = meant(path, course)
    given = {"--exercise": exercise_id, "--course": folder, "--seed": seed}
    replay = [str(path), *(str(word) for pair in given.items() if pair[1] for word in pair)]
    quiet = format_name != "text" and not output

    def show(text: str) -> None:
        if watch and not quiet:
            click.clear()
        deliver(text, output)

    def run(read: "Callable[[], tuple[T, object]]", grade: "Callable[[T], Report]") -> int:
        if watch:
            from graders.cli.watch import keep_grading

            keep_grading(path, read, grade, lang, quiet)
        return exit_status(grade(read()[0]), min_score)

    if name := assignment_id:
        from graders.cli import assignment

        course.assignment(name)

        def read_work() -> "tuple[Work, object]":
            work = submission.read_work(path)
            if not work.has_program:
                raise work.no_program()
            return work, {n: data for n, data in work.files.items() if submission.is_source(n)}

        def grade_work(work: "Work") -> "Report":
            whole = assignment.grade(work, course, name, seed, sandbox)
            if format_name == "text":
                show(whole.text(lang, width(), replay, verbose))
            elif format_name in ("json", "html"):
                show(whole.json(lang) if format_name == "json" else whole.html(lang))
            else:
                show(_render(whole.as_one(), format_name, lang, verbose, replay))
            return whole.as_one()

        return run(read_work, grade_work)

    with trying_meanwhile(sandbox):
        from graders.grading import Grader

        first, exercise = submission.load(path, course, exercise_id)

    def read_program() -> "tuple[Submission, object]":
        program = submission.load(path, course, exercise.id)[0] if watch else first
        return program, (program.own_sources(), [program.files[n] for n in program.supplied])

    def grade_program(program: "Submission") -> "Report":
        report = grader.grade(program, only)
        show(_render(report, format_name, lang, verbose, replay))
        return report

    with Grader(exercise, seed=seed, sandbox=sandbox) as grader:
        return run(read_program, grade_program)


def exit_status(report: "Report", min_score: float | None) -> int:
    if any(check.status == "error" and check.counts for check in report.checks):
        return 3
    if report.score >= (report.max_score if min_score is None else min_score):
        return 0
    nothing_lost = round(report.score + report.undecided, 4) >= report.max_score
    return 4 if report.undecided and nothing_lost else 1


def _render(
    report: "Report", format_name: str, lang: str, verbose: bool, replay: Sequence[str]
) -> str:
    if format_name == "text":
        from graders.cli.output import width
        from graders.report.text import TextReport

        return TextReport(report, lang, width(), replay).render(verbose)
    if format_name == "json":
        from graders.report import json

        return json.render(report, lang)
    if format_name == "html":
        from graders.report import html

        return html.render(report, lang)
    if format_name in ("vpl", "gradescope", "classroom50"):
        report = report.on_vouched_inputs()
    if format_name == "vpl":
        from graders.report import vpl

        return vpl.render(report, lang, os.environ)
    from graders.report import platforms
    from graders.submission import on_disk

    path = Path(replay[0])
    if format_name == "github":
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            with open(summary, "a", encoding="utf-8") as file:
                file.write(platforms.markdown(report, lang))
        root = os.environ.get("GITHUB_WORKSPACE", ".")
        return platforms.github(
            report, lang, lambda name: Path(os.path.relpath(on_disk(path, name), root)).as_posix()
        )
    if format_name == "classroom50":
        return platforms.classroom50(report, lang, os.environ, _commit_time(path))
    renderers = {
        "junit": platforms.junit,
        "markdown": platforms.markdown,
        "gradescope": platforms.gradescope,
    }
    return renderers[format_name](report, lang)


def _commit_time(path: Path) -> str:
    """Outside a repository, the present."""
    import subprocess
    import time
    from contextlib import suppress

    moment = time.time()
    with suppress(OSError, ValueError):
        git = ["git", "log", "-1", "--no-show-signature", "--format=%ct"]
        done = subprocess.run(
            git, cwd=path if path.is_dir() else path.parent, capture_output=True, check=False
        )
        moment = int(done.stdout)
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))
