"""answers.yaml: what the teacher has said of an exercise's inputs and rules."""

from typing import Literal, TypeVar

from msgspec import structs

from graders.course.calls import Function, Graded, listed
from graders.course.records import Section

FILE_NAME = "answers.yaml"
RIGHT_FOLDER, ALSO_FOLDER = "answers", "also"
"""Programs that are right: those that an answer names, and those that the teacher gave."""

G = TypeVar("G", bound=Graded)
Kind = Literal["input", "order", "solution", "rule", "domain"]
Rule = Literal["unchanged", "recursive", "forbid", "exact_type", "key_order", "work"]


class Answer(Section, frozen=True, kw_only=True):
    id: str = ""
    about: str
    """A function, a class or `program`. A rule may list several, with commas."""
    kind: Kind = "input"
    input: str = ""
    traits: tuple[str, ...] = ()
    """What no example had of this input. The answer holds for these too."""
    expected: str = ""
    """With `solution`: the right result, where the solution has none."""
    rule: Rule | None = None
    words: tuple[str, ...] = ()
    """What `forbid` forbids. With `order`, `inner` frees the order within each item too."""
    answer: Literal["yes", "no"]
    right: tuple[str, ...] = ()
    """The main files of the programs that this answer showed to be right."""

    @property
    def subjects(self) -> list[str]:
        return [name.strip() for name in self.about.split(",")]

    @property
    def is_yes(self) -> bool:
        return self.answer == "yes"


class Answers(Section, frozen=True, kw_only=True):
    format: Literal[1]
    trust: bool = False
    """Every likely input is vouched for."""
    answers: tuple[Answer, ...] = ()

    def about(self, name: str, *kinds: Kind) -> list[Answer]:
        return [a for a in self.answers if name in a.subjects and (not kinds or a.kind in kinds)]

    def with_keys(self, name: str, entry: G) -> G:
        """With the keys that the answers set."""
        keys: dict[str, object] = {}
        for answer in self.about(name, "order", "rule"):
            if answer.kind == "order" and not answer.is_yes:
                keys["any_order"] = True
                keys |= {"any_inner_order": True} if "inner" in answer.words else {}
            elif answer.rule == "forbid" and answer.is_yes:
                entry = structs.replace(entry, forbid=(*listed(entry.forbid), *answer.words))
            elif answer.rule and answer.is_yes:
                keys[answer.rule] = True
        if isinstance(entry, Function) and entry.in_place:
            keys.pop("unchanged", None)
        return structs.replace(entry, **{k: v for k, v in keys.items() if hasattr(entry, k)})


NO_ANSWERS = Answers(format=1)
