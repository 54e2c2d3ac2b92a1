"""A trace as a table for a terminal."""

import itertools

from graders.report.layout import cells, style, wrap
from graders.report.words import Words
from graders.results import Moment, Trace

_MIN_WIDTH = 70


def table(trace: Trace, words: Words, width: int) -> list[str]:
    """Where there is no room beside a line, what it did goes under it."""
    rows = [(words("trace.line"), words("trace.code"), words("trace.effect"))]
    for moment in trace.moments:
        if moment.skipped:
            rows.append(("", "…", words("trace.skipped", count=moment.skipped)))
        shown, code = trace.code[moment.file][moment.line]
        code = "· " * min(moment.depth, 5) + " ".join(code.split())
        rows.append((str(shown) if moment.file else ">>>", code, _effects(moment, words)))
    rows += [("", "…", words("trace.cut"))] * trace.is_cut
    first = max(len(number) for number, _, _ in rows)
    second = min(max(cells(code) for _, code, _ in rows), (width - first - 6) // 2)
    lines = []
    for at, (number, code, effect) in enumerate(rows):
        if width < _MIN_WIDTH:
            codes = wrap(code, width - first - 4, "")
            effects = [""] * len(codes) + wrap(effect, width - first - 4, "  ")
        else:
            codes, effects = wrap(code, second, ""), wrap(effect, width - first - second - 6, "")
        for label, left, right in itertools.zip_longest([number], codes, effects, fillvalue=""):
            gap = " " * (second - cells(left) + 2) if right and width >= _MIN_WIDTH else ""
            told = style(right, fg="cyan") if at and right else right
            line = f"  {label:>{first}}  {left}{gap}{told}"
            lines.append(line if at else style(line, bold=True))
    return lines


def _effects(moment: Moment, words: Words) -> str:
    told = [f"{name} = {text}" for name, text in moment.changed.items()]
    told += [words(f"trace.{moment.choice}")] if moment.choice else []
    told += [words("trace.shows", text=line) for line in moment.printed.splitlines()]
    if moment.returned is not None:
        told.append(words("trace.returns", value=moment.returned))
    if moment.raised:
        told.append(words("trace.raises", error=moment.raised))
    return "\n".join(told)
