from pathlib import Path

import click

from graders.cli import options

TARGETS = ("student", "github", "gitlab", "gradescope", "classroom50", "vpl")


@click.command("export")
@click.argument("target", type=click.Choice(TARGETS))
@options.exercise_id
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="A folder, or a .zip.",
)
@options.course
@options.lang
@options.seed
@options.sandbox
def command(
    target: str,
    exercise_id: str,
    out: Path,
    folder: Path | None,
    lang: str | None,
    seed: int,
    sandbox: str,
) -> None:
    """Write exercise or assignment ID as a student kit, a repository with its CI, or a platform's bundle."""
    from graders.authoring import exporting, shipping
    from graders.report.words import Words

    course, spoken = options.open_course(folder, lang)
    exporting.refuse_to_overwrite(out)
    export = exporting.Export(course, exercise_id, lang or course.settings.lang, seed, sandbox)
    files, words = export.files(target), Words(spoken)
    exporting.write(files, out)
    click.echo(words("export.done", count=len(files), path=str(out)))
    if target == "vpl":
        processor = shipping.processor(export.python)
        click.echo(words("export.vpl", python=export.python, processor=processor))
        click.echo(words("export.vpl-java" if export.has_java else "export.vpl-limits"))
        packages = {name for e in course.under(exercise_id) for name in e.spec.packages}
        if packages := packages - {"colorama"}:
            click.echo(words("export.vpl-packages", packages=", ".join(sorted(packages))))
