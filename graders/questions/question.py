"""One thing to ask, with the evidence for it."""

import hashlib

from msgspec import Struct, field

from graders.course.answers import Answer, Kind, Rule
from graders.results import Phrase

_ID_LENGTH = 6


class Question(Struct, frozen=True, kw_only=True):
    exercise: str
    subject: str
    kind: Kind
    input: str = ""
    index: int | None = None
    """Of that input, among the subject's cases."""
    expected: str = ""
    traits: tuple[str, ...] = ()
    """What the input has that no example has."""
    rule: Rule | None = None
    words: tuple[str, ...] = ()
    programs: list[str] = field(default_factory=list)
    """Those that it is about."""
    got: dict[str, int] = field(default_factory=dict)
    """What they do with the input, the commonest first, and how many do."""
    is_blocking: bool = False
    is_example: bool = False
    doubts_solution: bool = False
    """Whether most programs agree with each other against the solution."""
    domain: list[Phrase] = field(default_factory=list)

    @property
    def id(self) -> str:
        """It depends on what is asked, and not on who raised it."""
        asked = self.input if self.kind in ("input", "solution") else (self.rule, self.words)
        text = repr((self.exercise, self.subject, self.kind, asked))
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_ID_LENGTH]

    def answer(self, is_yes: bool) -> Answer:
        return Answer(
            id=self.id,
            about=self.subject,
            kind=self.kind,
            input=self.input if self.kind != "domain" else "",
            traits=self.traits,
            expected=next(iter(self.got)) if self.kind == "solution" else "",
            rule=self.rule,
            words=self.words,
            answer="yes" if is_yes else "no",
        )
