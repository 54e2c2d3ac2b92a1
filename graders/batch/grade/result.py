"""What one student's answer to one exercise came to, before any decision."""

from msgspec import Struct, field

from graders.batch.grade.jobs import Outcome
from graders.batch.intake.handin import Handin
from graders.results import Phrase


class Result(Struct, kw_only=True):
    handin: Handin | None = None
    outcome: Outcome = field(default_factory=Outcome)
    digest: str = ""
    """That of the student's own files; empty when there is none."""
    job: str = ""
    """Likewise, with all else that is sent to be graded."""
    doubt: Phrase | None = None
    """Why the program may not be an answer to this exercise at all."""
    rivals: tuple[str, ...] = ()
    """The other files that could have been the program."""
    superseded: list[Handin] = field(default_factory=list)
    """The student's other answers, but for mere copies in other sources."""
    fails_on: set[str] = field(default_factory=set)
    """The keys of the class's counterexamples that it fails on."""
    is_carried: bool = False
    """Taken from the last results.json, since the work itself is no longer to be found."""
