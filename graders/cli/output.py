"""Where a command's words go: the terminal, a file, or an error message."""

import os
import shutil
import sys
from pathlib import Path

import click

from graders.course import BUNDLED, kits
from graders.course.adaptation import declared_language
from graders.errors import InputError, is_out_of_room
from graders.messages import LANGUAGES, locale_language, word
from graders.report.json import render_error
from graders.results import say
from graders.text import printable

WRONG_USAGE, GRADER_FAULT = 2, 3
_LOOKED_ELSEWHERE = ("ambiguous-exercise", "unknown-exercise", "no-assignments", "no-course")


def width() -> int:
    return shutil.get_terminal_size((100, 24)).columns


def echo(text: str) -> None:
    colour = None
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        colour = False
    elif os.environ.get("FORCE_COLOR"):
        colour = True
    click.echo(text, nl=not text.endswith("\n"), color=colour)


def deliver(text: str, file: Path | None) -> None:
    if file is None or str(file) == "-":
        echo(text)
        return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(click.unstyle(text), encoding="utf-8")
    except OSError as error:
        raise InputError("unwritable", path=str(file), why=error.strerror or "") from None


def report_error(error: Exception, arguments: list[str]) -> int:
    """Say what went wrong, in a line for each problem, and give the exit status."""
    given = _option(arguments, "--lang")
    folder = _option(arguments, "--course")
    lang = given if given in LANGUAGES else declared_language(Path(folder)) or locale_language()
    status = WRONG_USAGE
    if isinstance(error, click.ClickException):
        code, message = "usage", error.format_message()
    elif isinstance(error, InputError):
        code, message = error.code, word(error.phrase, lang)
        if code in _LOOKED_ELSEWHERE and not folder and _is_in_another_course():
            message = word(say("error.course-here"), lang)
    elif is_out_of_room(error):
        code, message = "unwritable", word(say("error.no-room"), lang)
    elif isinstance(error, OSError) and error.filename:
        phrase = say("error.unwritable", path=os.fsdecode(error.filename), why=error.strerror or "")
        code, message = "unwritable", word(phrase, lang)
    else:
        detail = f"{type(error).__name__}: {error}"
        code, message = "grader-fault", word(say("error.grader-fault", detail=detail), lang)
        status = GRADER_FAULT
    if _option(arguments, "--format") == "json":
        sys.stdout.write(render_error(code, message))
    elif _option(arguments, "--format") == "vpl":
        from graders.report import vpl

        sys.stdout.write(vpl.render_error(code, message, os.environ))
    elif isinstance(error, click.ClickException):
        error.show()
    else:
        lines = printable(message).splitlines()
        for line in lines if code == "invalid-spec" else [" ".join(lines)]:
            click.echo(f"grade: {line}", err=True)
    return status


def _is_in_another_course() -> bool:
    here = Path()
    if kits.is_kit(here):
        return not (kits.is_plain(here) or kits.is_known(here))
    return any(here.glob("specs/*/exercise.yaml")) and Path.cwd() != BUNDLED


def _option(arguments: list[str], name: str) -> str:
    """Read by hand, since the error may be that the arguments could not be parsed."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    return words[words.index(name) + 1] if name in words[:-1] else ""
