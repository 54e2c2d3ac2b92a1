import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from graders.cli import options
from graders.cli.output import echo, width
from graders.report.layout import wrap
from graders.report.words import Words
from graders.text import printable

if TYPE_CHECKING:
    from graders.similarity import Likeness, Pair

_NAMED = 12
_UNFLAGGED = 5


@click.command("similar")
@click.argument("source", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--exercise", "exercise_id", metavar="ID", help="Compare only the answers to this exercise."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    help="The closest pairs, or every pair as JSON.",
)
@options.course
@options.lang
def command(
    source: Path, exercise_id: str | None, form: str, folder: Path | None, lang: str | None
) -> None:
    """Rank the pairs of programs in SOURCE, a class's folder or archive, by their likeness.

    No program is run, and nothing is written. Without --exercise, all of each
    student's code is compared, up to 100,000 characters.
    """
    from graders.batch.similar import compare
    from graders.similarity import rank

    course, lang = options.open_course(folder, lang)
    comparison, absent = compare(source, course, exercise_id)
    if form == "json":
        sys.stdout.writelines(_json(sorted(comparison.pairs(), key=rank), absent))
    else:
        echo("\n".join(_text(comparison.likeness(), len(comparison), absent, Words(lang))))


def _json(pairs: "list[Pair]", absent: list[str]) -> Iterator[str]:
    """A line at a time: 1,000 programs make half a million pairs."""
    encode = msgspec.json.Encoder().encode
    yield '{"format": 1, "pairs": ['
    for index, pair in enumerate(pairs):
        fields = {
            "students": (pair.one, pair.other),
            "score": pair.score,
            "flagged": pair.flagged,
            "too_short": pair.too_short,
            "identical": pair.identical,
        }
        yield f"{',' if index else ''}\n{encode(fields).decode()}"
    yield f'\n], "no_program": {encode(absent).decode()}}}\n'


def _text(found: "Likeness", count: int, absent: list[str], words: Words) -> Iterator[str]:
    def listed(names: list[str]) -> str:
        return ", ".join(names[:_NAMED]) + (", …" if names[_NAMED:] else "")

    flagged = [pair for pair in found.pairs if pair.flagged]
    others = [pair for pair in found.pairs if not (pair.flagged or pair.too_short)][:_UNFLAGGED]
    yield from wrap(words("similar.compared", count=count), width(), bold=True)
    for key, pairs in (("flagged", flagged), ("next" if flagged else "none", others)):
        if pairs:
            yield from ("", *wrap(words(f"similar.{key}"), width()))
        for pair in pairs:
            remark = f"  ({words('similar.identical')})" if pair.identical else ""
            names = " ".join(printable(f"{pair.one} · {pair.other}").split())
            yield f"  {int(pair.score * 100):3} %  {names}{remark}"
    groups = "".join(f"\n– {listed(group)}" for group in found.same)
    notes = [words("similar.same", names=groups)] if groups else []
    for key, group in (
        ("like-reference", found.like_reference),
        ("too-short", found.too_short),
        ("absent", absent),
    ):
        notes += [words(f"similar.{key}", count=len(group), names=listed(group))] if group else []
    for note in (*notes, words("similar.caveat")):
        yield from ("", *wrap(note, width()))
