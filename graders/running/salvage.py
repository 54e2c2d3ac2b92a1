"""What can still be called in a program that has syntax errors: all that they do not touch."""

from msgspec import structs

from graders import languages
from graders.languages.failure import UNREADABLE, Failure
from graders.running.events import Result
from graders.submission import Submission

_MAX_CUTS = 20
_ABSENT = ("missing", "NameError", "NoSuchMethodError")


class Salvage:
    def __init__(self, program: Submission) -> None:
        self.program = program
        """Without the parts that were cut, on the same lines."""
        self.errors: list[Failure] = []
        self._lost: dict[str, Failure] = {}
        """The functions and classes that were cut, each with its error."""
        self._words: dict[str, Failure] = {}

    def cut(self, failure: Failure) -> bool:
        """Leave out the part that this failure to load is in. False if that cannot be done."""
        if failure.kind not in UNREADABLE or not failure.places or len(self.errors) >= _MAX_CUTS:
            return False
        file, language = failure.places[-1].file, languages.of(self.program.entry)
        source = self.program.own_sources().get(file)
        # Code that a later version reads may be right, and needed by the rest.
        if source is None or language.novelty(failure, source):
            return False
        if not (cut := language.cut(source, failure)) or cut.source == source:
            return False
        self.program = structs.replace(self.program, files=self.program.files | {file: cut.source})
        self.errors.append(failure)
        self._words = dict.fromkeys(cut.others, failure) | self._words
        if cut.name:
            self._lost.setdefault(cut.name, failure)
        return True

    def names_left(self) -> set[str]:
        outlines = map(
            languages.of(self.program.entry).outline, self.program.own_sources().values()
        )
        return {name for outline in outlines for name in outline.names} - self._lost.keys()

    def explained(self, result: Result) -> Result:
        """A name that is absent because it was cut is told as the syntax error that it is."""
        if not result.error or result.error.kind not in _ABSENT:
            return result
        name = (result.error.name or result.error.message).rpartition(".")[2]
        cause = self._lost.get(name) or self._words.get(name)
        return structs.replace(result, error=cause) if cause else result
