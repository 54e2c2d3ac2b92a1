"""The `grade` command. Each subcommand's module is imported only when it is used."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

import click

from graders.version import __version__

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

COMMANDS = {
    "check": "Grade a file, folder, archive or notebook.",
    "list": "List the exercises and assignments.",
    "show": "Read the statement of an exercise or an assignment.",
    "start": "Copy the starter files of an exercise or an assignment.",
    "play": "Run an exercise's reference solution.",
    "replay": "Show one check's failing run in full.",
    "batch": "Grade a whole class.",
    "questions": "Say which inputs the statement allows.",
    "review": "Settle a graded class in the browser.",
    "similar": "Find near copies in a class.",
    "new": "Create an exercise.",
    "record": "Save a run of the reference as a transcript.",
    "verify": "Prove that exercises are sound.",
    "export": "Write a student kit, a site, a CI workflow or a platform bundle.",
}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"graders.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*COMMANDS, "--help", "-h", "--version"):
            # Shared options may come first: `grade --lang fr show ID`.
            at = next((i for i in range(0, len(args), 2) if not args[i].startswith("--")), 0)
            named = args[at] in COMMANDS
            args = [args[at], *args[:at], *args[at + 1 :]] if named else ["check", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        # Shells cannot offer both, so files only come once no command fits.
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="Croupier")
def grade() -> None:
    """Grade beginners' programs. `grade PATH` is short for `grade check PATH`."""


def main() -> None:
    # Most of a grade is imports, which make many objects and almost no garbage.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = grade.main(prog_name="grade", standalone_mode=False)
    except (click.Abort, KeyboardInterrupt):
        status = _INTERRUPTED
    except Exception as error:
        if os.environ.get("CROUPIER_DEBUG"):
            raise
        from graders.cli.output import report_error

        status = report_error(error, sys.argv[1:])
    gc.freeze()
    sys.exit(status)
