from pathlib import Path

import click

from graders.cli import options

TARGETS = ("student", "github", "gitlab", "gradescope", "classroom50")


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
    """Write exercise ID as a student kit, a repository with its CI, or a platform's bundle."""
    from graders.authoring import exporting

    course, _ = options.open_course(folder, lang)
    exporting.refuse_to_overwrite(out)
    files = exporting.files_for(
        target, course, exercise_id, lang or course.settings.lang, seed, sandbox
    )
    exporting.write(files, out)
    click.echo(f"Wrote {len(files)} files to {out}")
