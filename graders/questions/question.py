"""One thing to ask, with the evidence for it."""

import hashlib
from collections.abc import Iterable

from msgspec import Struct, field, structs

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
    parts: list["Question"] = field(default_factory=list)
    """Of a rule that several functions break: the same question, for each on its own."""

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


def with_rules_joined(questions: Iterable[Question]) -> list[Question]:
    """A teacher's rule mostly holds for a whole sheet, so it is asked once."""
    groups: dict[object, list[Question]] = {}
    for at, question in enumerate(questions):
        key = (question.rule, question.words) if question.rule else at
        groups.setdefault(key, []).append(question)
    return [_joined(parts) if parts[1:] else parts[0] for parts in groups.values()]


def _joined(parts: list[Question]) -> Question:
    programs = dict.fromkeys(name for part in parts for name in part.programs)
    subject = ", ".join(part.subject for part in parts)
    return structs.replace(parts[0], subject=subject, programs=[*programs], parts=parts)


def with_id(question_id: str, questions: Iterable[Question]) -> Question | None:
    """One of these, or of their parts."""
    every = (one for question in questions for one in (question, *question.parts))
    return next((one for one in every if one.id == question_id), None)
