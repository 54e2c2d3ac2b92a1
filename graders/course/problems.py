"""What is wrong in a course's files, gathered so that it is told all at once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from graders.errors import InputError
from graders.results import Phrase, say
from graders.text import nearest

MAX_TOLD = 50


class Problems:
    def __init__(self) -> None:
        self._found: list[tuple[str, int, Phrase]] = []

    def __len__(self) -> int:
        return len(self._found)

    def add(self, path: Path, line: int, problem: Phrase) -> None:
        if (str(path), line, problem) not in self._found:
            self._found.append((str(path), line, problem))
        if len(self._found) > MAX_TOLD:
            raise self.error()

    def error(self) -> InputError:
        """A line for each problem, in the order of the files."""
        files = [file for file, _, _ in self._found]
        (file, line, problem), *rest = sorted(self._found, key=lambda p: (files.index(p[0]), p[1]))
        told = [
            problem,
            *(say("error.invalid-spec", file=f, line=n, problem=p) for f, n, p in rest),
        ]
        told[MAX_TOLD:] = [say("spec.more")] if told[MAX_TOLD:] else []
        lines = {str(index): phrase for index, phrase in enumerate(told)}
        joined = Phrase("text", {**lines}, {"en": "\n".join(f"{{{index}}}" for index in lines)})
        return InputError("invalid-spec", file=file, line=line, problem=joined if rest else problem)

    @contextmanager
    def told_together(self) -> Iterator[None]:
        """Bad values have stand-ins. Whatever trips over one matters less than its cause."""
        try:
            yield
        except Exception:
            if not self._found:
                raise
        if self._found:
            raise self.error()


def suggestion(word: str, choices: Collection[str]) -> Phrase:
    if close := nearest(word, choices):
        return say("spec.did-you-mean", name=close)
    return say("spec.choose", choices=", ".join(choices)) if choices else say("spec.none-yet")
