from pathlib import Path
from typing import TYPE_CHECKING

import click

from graders.cli import options

if TYPE_CHECKING:
    from graders.authoring.exports import Export
    from graders.course.model import Exercise
    from graders.report.words import Words
    from graders.web.site import Site

TARGETS = ("student", "web", "github", "gitlab", "gradescope", "classroom50", "vpl")
_GIVE_A_NUMBER = ("gradescope", "classroom50", "vpl")


@click.command("export")
@click.argument("target", type=click.Choice(TARGETS))
@options.exercise_ids
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="A folder, or a .zip.",
)
@click.option(
    "--pyodide",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="For a site: take Python from this copy of Pyodide, and do not download it.",
)
@options.course
@options.lang
@options.seed
@options.sandbox
def command(
    target: str,
    names: tuple[str, ...],
    out: Path,
    pyodide: Path | None,
    folder: Path | None,
    lang: str | None,
    seed: int,
    sandbox: str,
) -> None:
    """Write exercise or assignment ID as a kit, a site, a repository with its CI, or a platform's bundle.

    A site (web) may hold several.
    """
    from graders.authoring import exports
    from graders.authoring.questions import ExerciseQuestions
    from graders.cli.interview import offer
    from graders.report.words import Words, command_line

    if target != "web" and (pyodide or names[1:]):
        raise click.UsageError("Only `grade export web` takes --pyodide, or several IDs.")
    course, spoken = options.open_course(folder, lang)
    words = Words(spoken)
    if target != "web":
        exports.refuse_to_overwrite(out)
    for name in names:
        offer(ExerciseQuestions(course.root, name, sandbox, seed), words)
    course = options.open_course(folder, lang)[0]  # With the answers just given.
    if target == "web":
        from graders.web.site import Site

        site = Site(course, names, lang or course.settings.lang, seed, sandbox)
        _export_site(site, pyodide, out, words)
        return
    export = exports.Export(course, names[0], lang or course.settings.lang, seed, sandbox)
    files, exercises = export.files(target), course.under(names[0])
    exports.write(files, out)
    click.echo(words("export.done", count=len(files), path=str(out)))
    if target == "vpl":
        _advise_on_vpl(export, files, exercises, words)
    if target in _GIVE_A_NUMBER and any(map(_has_unvouched_inputs, exercises)):
        again = command_line(
            "grade", "questions", "--exercise", names[0], "--course", str(folder or ".")
        )
        click.echo(words("export.vouched-alone", command=again))


def _has_unvouched_inputs(exercise: "Exercise") -> bool:
    return exercise.has_questions and not exercise.answers.trust


def _advise_on_vpl(
    export: "Export", files: dict[str, bytes], exercises: "list[Exercise]", words: "Words"
) -> None:
    from graders.authoring import packed_engine

    processor = packed_engine.processor(export.python)
    click.echo(words("export.vpl", python=export.python, processor=processor))
    if size := packed_engine.post_size_needed(files):
        click.echo(words("export.vpl-size", size=size))
    if export.has_java or not size:
        click.echo(words("export.vpl-java" if export.has_java else "export.vpl-limits"))
    if packages := {name for e in exercises for name in e.spec.packages} - {"colorama"}:
        click.echo(words("export.vpl-packages", packages=", ".join(sorted(packages))))


def _export_site(site: "Site", pyodide: Path | None, out: Path, words: "Words") -> None:
    from graders.report.words import command_line
    from graders.web.site import earlier_files, write

    earlier_files(out)
    files = site.files(pyodide, lambda phrase: click.echo(words(phrase)))
    write(files, out)
    click.echo(words("export.done", count=len(files), path=str(out)))
    size = round(sum(map(len, files.values())) / 1e6, 1)
    serve = command_line("python", "-m", "http.server", "--directory", str(out))
    click.echo(words("export.web" if out.is_dir() else "export.web-zip", size=size, command=serve))
    both = {e.id for name in site.names for e in site.course.under(name) if e.spec.java_entry}
    if both:
        click.echo(words("export.web-java", exercises=", ".join(sorted(both))))
