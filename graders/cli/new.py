from pathlib import Path
from typing import Any

import click

from graders.cli import options

_FILE = click.Path(path_type=Path, readable=False)


@click.command("new")
@click.argument("exercise_id", metavar="ID")
@click.option(
    "--from",
    "source",
    type=_FILE,
    metavar="SOLUTION",
    help="A .py or .java file, a notebook or a folder.",
)
@click.option("--statement", type=_FILE, metavar="FILE", help="The statement, as Markdown or text.")
@click.option("--examples", type=_FILE, metavar="FILE", help="Examples of calls, or of runs.")
@click.option("--tests", type=_FILE, metavar="FILE", help="Your pytest or unittest file, as it is.")
@click.option(
    "--starter", type=_FILE, metavar="FILE", help="Your own skeleton: students get it as it is."
)
@click.option(
    "--wording",
    type=click.Choice(["exact", "loose", "free"]),
    help="How much of what is printed is prescribed. By default, loose.",
)
@click.option(
    "--forbid", multiple=True, metavar="NAME", help="Something that students may not use."
)
@click.option(
    "--also",
    multiple=True,
    type=_FILE,
    metavar="PROGRAM",
    help="Another right answer. Wherever it differs from the solution is outside the exercise.",
)
@click.option(
    "--trust", is_flag=True, help="Let inputs like the examples count without a question."
)
@options.course
@options.lang
@options.sandbox
def command(
    exercise_id: str, source: Path | None, folder: Path | None, lang: str | None, **given: Any
) -> None:
    """Make exercise ID from a solution, in the course at --course (by default, here).

    Run again, it keeps your edits and answers. Without --from, it is a small sample to edit.
    """
    from graders.authoring import creation, sample
    from graders.authoring.questions import ExerciseQuestions
    from graders.authoring.request import Request
    from graders.authoring.revision import origin
    from graders.cli.interview import offer
    from graders.cli.output import echo, width
    from graders.course import adaptation
    from graders.course.problems import Problems
    from graders.messages import locale_language
    from graders.report.layout import wrap
    from graders.report.words import Words, command_line

    folder = folder or Path()
    if source:
        given = origin.with_earlier(given | {"lang": lang}, folder, exercise_id)
        lang, given["wording"] = given.pop("lang"), given["wording"] or "loose"
    lang = lang or adaptation.opened(folder, Problems())[1].lang or locale_language()
    words, course = Words(lang), ("--course", str(folder))
    verify = command_line("grade", "verify", exercise_id, *course)
    if source is None:
        if any(
            given[name]
            for name in ("statement", "examples", "tests", "starter", "forbid", "also", "trust")
        ):
            raise click.UsageError("Without --from, only --course and --lang apply.")
        for name in sample.create(folder, exercise_id):
            echo(words("new.wrote", path=str(folder / name)))
        echo(words("new.verify-next", command=verify))
        return
    request = Request(exercise_id=exercise_id, source=source, course=folder, lang=lang, **given)
    told = creation.create(request, lambda step: click.secho(words(step), dim=True, err=True))
    for warning in told.warnings:
        echo("\n" + "\n".join(wrap(words(warning), width(), "", fg="yellow", bold=True)))
    made = words("new.created-thin" if told.warnings else "new.created", name=exercise_id)
    echo("\n" + click.style(made, fg="yellow" if told.warnings else "green", bold=True))
    for text in map(words, told.rest):
        if text.startswith("  - "):
            echo("  - " + "\n".join(wrap(text[4:], width(), "    ", cuts_words=False))[4:])
        else:
            echo("\n" + "\n".join(wrap(text, width(), "", cuts_words=False)))
    spec = folder / "specs" / exercise_id / "exercise.yaml"
    echo("\n" + words("new.change", path=str(spec), command=verify))
    batch = command_line(
        "grade", "batch", "copies.zip", *course, "--exercise", exercise_id, "--out", "results"
    )
    echo(words("new.next", command=batch))
    offer(ExerciseQuestions(folder, exercise_id, given["sandbox"]), words)
