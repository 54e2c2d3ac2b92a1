"""Dialogues cut into lines for a report, with the lines that differ marked."""

from collections.abc import Sequence

from graders.results import Exchange, Line
from graders.text import shorten, squash

_HEAD, _TAIL, _WIDTH = 14, 6, 300


def exchanges(
    expected: Sequence[str] | None, got: Sequence[str], inputs: Sequence[str], since: int
) -> list[Exchange]:
    """Every step up to the last of `got`. Differences are marked from step `since` on."""
    steps = []
    for step, output in enumerate(got):
        typed = inputs[step] if step < min(len(got) - 1, len(inputs)) else None
        if expected is None:
            steps.append(Exchange([], lines(output, typed, None)))
            continue
        wanted = expected[step] if step < len(expected) else ""
        against = (output, wanted) if step >= since else (None, None)
        steps.append(Exchange(lines(wanted, typed, against[0]), lines(output, typed, against[1])))
    return steps


def lines(output: str, typed: str | None, other: str | None) -> list[Line]:
    *printed, prompt = output.split("\n")
    printed = [line for line in printed if line.strip()]
    if len(printed) > _HEAD + _TAIL:
        printed[_HEAD:-_TAIL] = ["…"]
    others = [] if other is None else [text.rstrip() for text in other[:20_000].split("\n")]
    known = squash("".join(others))
    # Where spacing, case or order is all that differs, that is what must be marked.
    is_subtle = all(squash(text) in known for text in (*printed, prompt)) and all(
        squash(text) in squash(output) for text in others
    )
    facing = iter([text for text in others if text] if len(printed) < _HEAD + _TAIL else [])

    def line(text: str, answer: str | None = None) -> Line:
        differs = text.rstrip() != next(facing, "") if is_subtle else squash(text) not in known
        is_marked = other is not None and differs and text != "…"
        return Line(shorten(text.expandtabs(4), _WIDTH), answer, is_marked)

    shown = [*map(line, printed)]
    return shown + ([line(prompt, typed)] if typed is not None or prompt.strip() else [])


def file_sides(name: str, expected: str, got: str) -> tuple[list[Line], list[Line]]:
    """A file that was written, as expected and as obtained, under its name."""
    heading = Line(f"── {name} ──")
    return [heading, *lines(expected, None, got)], [heading, *lines(got, None, expected)]


def last_line(output: str) -> str:
    return shorten(output.strip().rpartition("\n")[2].strip(), _WIDTH)
