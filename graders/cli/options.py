"""The options that several commands share."""

import os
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


def kit_here(wanted: str | None = None, path: Path | None = None) -> Path | None:
    """The kit around the current folder, or else around `path`, if it has what is `wanted`."""
    from graders.course import Course, kits

    if root := kits.around(Path.cwd()):
        if not (kits.is_plain(root) or kits.is_known(root)):
            _say_unused(root)
            return None
    elif not (path and (root := kits.around(path.resolve())) and kits.is_known(root)):
        return None
    kit = Course(root)
    if wanted is not None and wanted not in (*kit.ids, *kit.assignments):
        return None
    return nearby(root)


def nearby(folder: Path) -> Path:
    """As short as a person would write it."""
    here = Path.cwd()
    is_related = folder.is_relative_to(here) or here.is_relative_to(folder)
    return Path(os.path.relpath(folder)) if is_related else folder


def _say_unused(root: Path) -> None:
    from graders.course.adaptation import declared_language
    from graders.messages import locale_language
    from graders.report.words import Words, command_line

    given = click.get_current_context().params.get("lang")
    words = Words(given or declared_language(root) or locale_language())
    option = command_line("--course", str(nearby(root)))
    click.echo(f"grade: {words('start.unknown-kit', option=option)}", err=True)


def open_course(folder: Path | None, lang: str | None) -> tuple["Course", str]:
    """The course, and the language to speak."""
    from graders.course import Course, kits
    from graders.messages import locale_language
    from graders.pinned import require_pinned

    require_pinned()
    course = Course(folder)
    if folder and kits.is_kit(folder) and not kits.is_plain(folder):
        kits.remember(folder)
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
