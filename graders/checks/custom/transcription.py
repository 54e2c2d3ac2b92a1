"""The Python script of what a check has done to a program. Run, it shows what the check saw."""

from collections import Counter

from msgspec import Struct

from graders import languages
from graders.submission import Submission
from graders.values import Value


class Obtained(Struct):
    """A value, and the expression that gave it once `position` calls had been made."""

    value: object
    expression: str
    position: int
    is_call: bool = False
    """Whether the expression is itself the last of those calls."""


class Transcription:
    def __init__(self, submission: Submission) -> None:
        self._submission = submission
        self._literals = languages.of(submission.entry).notation
        self.calls: list[str] = []
        self.used: dict[str, None] = {}
        """The program's own names that it needs."""
        self._modules: dict[str, None] = {}
        self._comments: dict[int, str] = {}
        self._between: list[tuple[int, str]] = []
        self._obtained: list[Obtained] = []
        self._counts: Counter[str] = Counter()

    def new_name(self, stem: str) -> str:
        self._counts[stem] += 1
        return f"{stem}{self._counts[stem]}"

    def add_call(self, line: str, comment: str = "") -> None:
        self._comments[len(self.calls)] = comment
        self.calls.append(line)

    def add_aside(self, line: str) -> None:
        self._between.append((len(self.calls), line))

    def note(self, value: object, expression: str, is_call: bool = False) -> Obtained:
        self._obtained.append(Obtained(value, expression, len(self.calls), is_call))
        return self._obtained[-1]

    def through_module(self, name: str) -> str:
        """A top-level variable as it is now: importing it by name would give its first value."""
        module = self._submission.defining_file(name).removesuffix(".py")
        if not (self.calls and module.isidentifier()):
            self.used[name] = None
            return name
        self._modules[module] = None
        return f"{module}.{name}"

    def current(self, obtained: Obtained) -> str:
        """An expression that still gives this value, though calls may have been made since."""
        if obtained.position < len(self.calls) and not obtained.expression.isidentifier():
            name = self.new_name("valeur")
            if obtained.is_call:
                self.calls[obtained.position - 1] = f"{name} = {obtained.expression}"
            else:
                self._between.append((obtained.position, f"{name} = {obtained.expression}"))
            obtained.expression, obtained.is_call = name, False
        return obtained.expression

    def lines(self) -> list[str]:
        lines = [f"import {module}" for module in self._modules]
        lines += self._literals.preamble(self._submission, self.used)
        for position in range(len(self.calls) + 1):
            lines += [line for at, line in self._between if at == position]
            lines += [
                call + self._comments[position] for call in self.calls[position : position + 1]
            ]
        return lines

    def showing(self, value: object, shown: Value) -> tuple[list[str], str]:
        """The script, ending with a line that prints this value, and the expression for it.

        If the check worked the value out itself, no line prints it. `shown` is it as plain data.
        """
        alike = (
            o for o in reversed(self._obtained) if type(o.value) is type(value) and o.value == value
        )
        if not (obtained := next(alike, None)):
            return self.lines(), ""
        expression = self.current(obtained)
        lines, last = self.lines(), self._literals.display(expression, shown)
        if obtained.is_call:
            return [*lines[:-1], last + self._comments[obtained.position - 1]], expression
        return [*lines, last], expression
