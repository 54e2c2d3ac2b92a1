"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from graders.course import Course


def _exercise_ids(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from graders.errors import InputError

    try:
        return [
            i for i in open_course(ctx.params.get("folder"), None)[0].ids if i.startswith(typed)
        ]
    except InputError:
        return []


def open_course(folder: Path | None, lang: str | None) -> tuple["Course", str]:
    """The course, and the language to speak."""
    from graders.course import Course
    from graders.messages import locale_language

    course = Course(folder)
    return course, lang or course.settings.lang or locale_language()


course = click.option(
    "--course",
    "folder",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Use this course in place of the bundled one.",
)
lang = click.option("--lang", type=click.Choice(["fr", "en"]), help="Language of the messages.")
seed = click.option("--seed", type=int, default=0, metavar="N", help="Seed of the generated cases.")
sandbox = click.option(
    "--sandbox",
    type=click.Choice(["auto", "bubblewrap", "landlock", "none"]),
    default="auto",
    help="How submissions are isolated.",
)
exercise = click.option(
    "--exercise",
    "exercise_id",
    metavar="ID",
    shell_complete=_exercise_ids,
    help="The exercise, if it should not be recognised from the files.",
)
exercise_id = click.argument("exercise_id", metavar="ID", shell_complete=_exercise_ids)
path = click.argument("path", type=click.Path(path_type=Path, readable=False))
