"""How a check says that it did not pass."""

from typing import ClassVar

from graders.results import Finding, Status


class Verdict(Exception):
    status: ClassVar[Status]

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.summary.key)
        self.finding = finding


class Failed(Verdict):
    """There is evidence that the program is wrong."""

    status = "failed"


class Undecided(Verdict):
    """A person must look."""

    status = "undecided"


class Skipped(Verdict):
    """The check could not be run, and the finding says why."""

    status = "skipped"
