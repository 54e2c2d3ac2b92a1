"""All that the toolkit needs of the trial that a check is given."""

from typing import Protocol

from graders.running.program import Program


class Trial(Protocol):
    @property
    def student(self) -> Program: ...

    @property
    def language(self) -> str: ...
