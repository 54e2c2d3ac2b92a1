from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from graders.cli import options
from graders.cli.formats import FORMATS, render

if TYPE_CHECKING:
    from graders.course import Course
    from graders.results import Report
    from graders.submission import Submission, Work

T = TypeVar("T")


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
    from graders.running import sandbox as sandboxes

    click.get_current_context().with_resource(sandboxes.keeping_warm())
    _start_a_host(path, sandbox)
    with sandboxes.trying_meanwhile(sandbox):
        from graders import submission
        from graders.cli.output import deliver, width
        from graders.grading import Grader

    if output and output.exists() and path.is_file() and output.samefile(path):
        raise click.UsageError("--output would overwrite the program. Choose another file.")
    if assignment_id and (exercise_id or only):
        raise click.UsageError(
            "--assignment grades every exercise: leave out --exercise and --only."
        )
    folder = folder or options.kit_here(assignment_id or exercise_id, path)
    course, lang = options.open_course(folder, lang)
    if not (assignment_id or only):
        assignment_id = _assignment_meant(path, course, exercise_id)
    exercise_id = None if assignment_id else exercise_id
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
                show(render(whole.as_one(), format_name, lang, verbose, replay))
            return whole.as_one()

        return run(read_work, grade_work)

    first, exercise = submission.load(path, course, exercise_id)

    def read_program() -> "tuple[Submission, object]":
        program = submission.load(path, course, exercise.id)[0] if watch else first
        return program, (program.own_sources(), [program.files[n] for n in program.supplied])

    def grade_program(program: "Submission") -> "Report":
        report = grader.grade(program, only)
        show(render(report, format_name, lang, verbose, replay))
        return report

    with Grader(exercise, seed=seed, sandbox=sandbox) as grader:
        return run(read_program, grade_program)


def _start_a_host(path: Path, sandbox: str) -> None:
    """It starts while the engine and the exercise load."""
    if path.suffix == ".java" or (path.is_dir() and any(path.glob("*.java"))):
        from graders.running import jvm

        click.get_current_context().with_resource(jvm.starting_ahead(sandbox))
    else:
        from graders.running import interpreter

        interpreter.start_ahead(sandbox)


def _assignment_meant(path: Path, course: "Course", name: str | None) -> str | None:
    if name or not course.assignments:
        return name if name in course.assignments else None
    from graders.cli.assignment import meant

    return meant(path, course)


def exit_status(report: "Report", min_score: float | None) -> int:
    if any(check.status == "error" and check.counts for check in report.checks):
        return 3
    if report.score >= (report.max_score if min_score is None else min_score):
        return 0
    nothing_lost = round(report.score + report.undecided, 4) >= report.max_score
    return 4 if report.undecided and nothing_lost else 1
