"""A trace as data for the stepper in `templates/trace.js`."""

import json

from graders.report.words import Words
from graders.results import Moment, Trace
from graders.text import shorten

_WORDS = ("back", "next", "step", "variables", "output", "was", "main")


def as_json(trace: Trace, words: Words) -> str:
    """Short, since a class's page holds one for each card."""
    listed = [(file, line) for file in sorted(trace.code) for line in trace.code[file]]
    rows = {key: at for at, key in enumerate(listed)}
    moments = [
        [rows[m.file, m.line], m.call, m.depth, m.function, m.changed, m.printed, _event(m, words)]
        for m in trace.moments
    ]
    data = {
        "code": [[file, line, *trace.code[file][line]] for file, line in listed],
        "moments": moments,
        "end": words("trace.cut") if trace.is_cut else "",
        "words": {key: words(f"trace.{key}") for key in _WORDS},
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _event(moment: Moment, words: Words) -> str:
    """What the changes of variables do not tell."""
    told = [words("trace.skipped", count=moment.skipped)] if moment.skipped else []
    if moment.choice:
        told.append(words(f"trace.{moment.choice}").capitalize() + ".")
    if moment.is_entry:
        told.append(words("trace.called", name=moment.function))
    if moment.returned is not None:
        value = shorten(moment.returned, 200)
        told.append(words("trace.returned", name=moment.function, value=value))
    if moment.raised:
        told.append(words("trace.raised", error=moment.raised))
    return " ".join(told)
