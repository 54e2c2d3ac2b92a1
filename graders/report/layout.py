"""Wrapping, columns and colour for a terminal of any width."""

import itertools
import textwrap
import unicodedata
from typing import Any

import click

from graders.report.words import keystrokes
from graders.results import Exchange, Line
from graders.text import printable

SIDE_BY_SIDE_WIDTH = 76


def style(text: str, **look: Any) -> str:
    return click.style(printable(text), **look)


def cells(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in click.unstyle(text)
    )


def wrap(
    text: str, width: int, indent: str = "  ", *, cuts_words: bool = True, **look: Any
) -> list[str]:
    """A path that is cut can no longer be copied."""
    room = max(width - len(indent), 10)
    lines = (
        line
        for paragraph in printable(text).split("\n")
        for line in textwrap.wrap(
            paragraph, room, break_on_hyphens=False, break_long_words=cuts_words
        )
    )
    return [indent + (style(line, **look) if look else line) for line in lines]


def spread(left: str, right: str, width: int, **look: Any) -> list[str]:
    """`right` at the right margin of the first line."""
    first, *rest = wrap(left, width - len(right) - 2, "", **look) or [""]
    gap = " " * max(width - cells(first) - len(right), 1)
    return [first + gap + style(right, **look), *("  " + line for line in rest)]


def dialogue(steps: list[Exchange], headings: tuple[str, str], width: int) -> list[str]:
    """Expected beside obtained, or one above the other where there is no room."""
    if not any(step.expected for step in steps):
        return _column(
            [line for step in steps for line in step.obtained], headings[1], width, "red"
        )
    if width < SIDE_BY_SIDE_WIDTH:
        return [
            *_column(
                [line for step in steps for line in step.expected], headings[0], width, "green"
            ),
            *_column([line for step in steps for line in step.obtained], headings[1], width, "red"),
        ]
    half = (width - 5) // 2
    rows = [(style(f"  {headings[0]}", bold=True), style(f"  {headings[1]}", bold=True))]
    for step in steps:
        for left, right in itertools.zip_longest(step.expected, step.obtained):
            sides = _line(left, half, "green"), _line(right, half, "red")
            rows += itertools.zip_longest(*sides, fillvalue="")
    bar = style("│", dim=True)
    return [f"  {left}{' ' * (half - cells(left))} {bar} {right}".rstrip() for left, right in rows]


def _column(lines: list[Line], heading: str, width: int, colour: str) -> list[str]:
    rows = [row for line in lines for row in _line(line, width - 4, colour)]
    return ["  " + style(heading, bold=True), *(f"  {style('│', dim=True)} {row}" for row in rows)]


def _line(line: Line | None, width: int, colour: str) -> list[str]:
    if line is None:
        return []
    typed = "" if line.typed is None else keystrokes(line.typed)
    text = printable(line.printed) + typed
    rows = textwrap.wrap(text, max(width - 2, 8), subsequent_indent=" ", break_on_hyphens=False)
    look = {"fg": colour, "bold": True} if line.marked else {}
    painted = []
    for index, row in enumerate(rows):
        answer = typed if index == len(rows) - 1 and row.endswith(typed) else ""
        margin = "> " if line.marked and not index else "  "
        printed = style(margin + row.removesuffix(answer), **look)
        painted.append(printed + (style(answer, fg="cyan", bold=True) if answer else ""))
    return painted
