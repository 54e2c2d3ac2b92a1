"""All that the toolkit needs of the trial that a check is given."""

from collections.abc import Callable
from typing import Protocol

from graders.running.dialogue import Dialogue, Draw, Prompt
from graders.running.program import Program


class Trial(Protocol):
    @property
    def student(self) -> Program: ...

    @property
    def language(self) -> str: ...

    def converse(
        self, answer: Callable[[Prompt], str | None], draw: Callable[[Draw], float] | None = None
    ) -> Dialogue: ...
