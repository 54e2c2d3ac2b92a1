"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from graders.course import Course


def _exercise_ids(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from graders.errors import InputError

    try:
        course = open_course(ctx.params.get("folder"), None)[0]
    except InputError:
        return []
    return [name for name in (*course.ids, *course.assignments) if name.startswith(typed)]


def kit_here(wanted: str | None = None) -> Path | None:
    """The current folder, if it is the kit of a teacher's own exercises, and has what is `wanted`.

    A kit with checks in Python is never opened unasked: this could be a student's folder.
    """
    from graders.course import BUNDLED, Course
    from graders.course.model import FROZEN

    here = Path()
    homes = [spec.parent for spec in here.glob("specs/*/exercise.yaml")]
    if not homes or any(here.glob("specs/**/*.py")):
        return None
    if any(not (home / FROZEN).exists() or (BUNDLED / home).exists() for home in homes):
        return None
    kit = Course(here)
    return here if wanted is None or wanted in (*kit.ids, *kit.assignments) else None


def open_course(folder: Path | None, lang: str | None) -> tuple["Course", str]:
    """The course, and the language to speak."""
    from graders.course import Course
    from graders.messages import locale_language
    from graders.pinned import require_pinned

    require_pinned()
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
assignment = click.option(
    "--assignment",
    "assignment_id",
    metavar="ID",
    shell_complete=_exercise_ids,
    help="Grade all the exercises of this assignment.",
)
exercise_id = click.argument("exercise_id", metavar="ID", shell_complete=_exercise_ids)
exercise_ids = click.argument(
    "names", metavar="ID...", nargs=-1, required=True, shell_complete=_exercise_ids
)
path = click.argument("path", type=click.Path(path_type=Path, readable=False))
