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
    known = None if other is None else squash(other[:20_000])

    def line(text: str, answer: str | None = None) -> Line:
        text = shorten(text.expandtabs(4), _WIDTH)
        return Line(text, answer, known is not None and squash(text) not in known)

    last = [line(prompt, typed)] if typed is not None or prompt.strip() else []
    return [*map(line, printed), *last]


def last_line(output: str) -> str:
    return shorten(output.strip().rpartition("\n")[2].strip(), _WIDTH)
