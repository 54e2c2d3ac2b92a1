"""The page's console: a run that a person plays, and calls typed at its prompt.

A worker cannot wait for the keyboard. So each typed line starts the run again, with the same
seed and clock, and the page shows only what is new.
"""

import ast
from collections.abc import Sequence
from typing import Any

from graders.checks import failures
from graders.checks.calls import requests
from graders.grading.traces import typed_in
from graders.report.words import Words
from graders.results import Finding
from graders.running.dialogue import Run
from graders.running.program import Program
from graders.text import printable

Data = dict[str, Any]
_NONE = "\ufdd1"
"""Printed for None. Only the last statement shows it, as it may be the fault: see console.js."""


class WatchedProgram(Program):
    _extras: Data

    def watched(self, run: Run, seed: int, live: Data | None, words: Words) -> Data:
        self._extras = {"seed": seed} | ({"live": live} if live else {})
        dialogue = self.run(run, sites=False)
        finding = failures.of_dialogue(dialogue, self) if dialogue.is_broken else None
        return {
            "outputs": dialogue.outputs,
            "waits": dialogue.is_waiting,
            "status": dialogue.status,
            "failure": finding and _told(finding, words),
            "written": dialogue.written,
        }

    def called(self, lines: Sequence[str], words: Words) -> list[Data]:
        """What each statement prints or gives, in one fresh load of the program."""
        results = requests.perform(self, [[*map(_echoed, lines)]], typed=typed_in(lines))[0]
        return [
            {
                "printed": printable(
                    result.printed.replace(_NONE, "None\n" if number == len(lines) else "")
                ),
                "failure": result.error and _told(failures.of_failure(result.error, self), words),
            }
            for number, result in enumerate(results, 1)
        ]

    def _request(self, run: Run, steps: int | None, trace: bool) -> dict[str, object]:
        return super()._request(run, steps, trace) | self._extras


def _echoed(line: str) -> str:
    """As at Python's prompt, an expression shows its value."""
    try:
        match ast.parse(line).body:
            case [ast.Expr(value=ast.Call(func=ast.Name(id="print")))]:
                pass
            case [ast.Expr(value=value)]:
                shown = f"{_NONE!r} if (_ := ({ast.unparse(value)})) is None else repr(_) + '\\n'"
                return f"print({shown}, end='')"
    except (SyntaxError, ValueError, RecursionError):
        pass
    return line


def _told(finding: Finding, words: Words) -> Data:
    return {
        "says": words(finding.summary),
        "places": [(words.place(place), place.code) for place in finding.places],
        "place": finding.places[-1] if finding.places else None,
        "error": finding.error,
        "notes": [*map(words, finding.notes)],
    }
